/** Eight-bit pixels, row by row with no padding: grey, or red, green and blue interleaved. 255 is white. */
export interface Raster {
  width: number;
  height: number;
  channels: 1 | 3;
  data: Uint8Array;
}
