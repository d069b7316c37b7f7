"""The signs that the glyph classifier knows, drawn large from maths fonts with open licences."""

import unicodedata
from dataclasses import dataclass
from pathlib import Path
from string import ascii_letters, ascii_uppercase, digits

import freetype
import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image

EM = 96
FONT_FOLDERS = ["/usr/share/fonts", "/usr/share/texmf/fonts", Path(__file__).parent.parent / "node_modules/katex/dist/fonts"]

# Each font with how often it is drawn from: Computer Modern and Times set most of the world's maths.
MATHS_FONTS = {
    "latinmodern-math.otf": 4, "texgyretermes-math.otf": 2, "STIXMath-Regular.otf": 2, "texgyrepagella-math.otf": 1,
    "texgyreschola-math.otf": 1.5, "texgyrebonum-math.otf": 0.4, "texgyredejavu-math.otf": 0.6,
}
# Fonts whose plain Latin letters are in one face.
PLAIN_FONTS = [
    ("KaTeX_Math-Italic.ttf", "italic", 2), ("KaTeX_Main-Regular.ttf", "roman", 2), ("KaTeX_Main-Italic.ttf", "italic", 0.4),
    ("KaTeX_Caligraphic-Regular.ttf", "calligraphic", 20), ("KaTeX_AMS-Regular.ttf", "blackboard", 6),
    ("OldStandard-Italic.ttf", "italic", 3), ("OldStandard-Regular.ttf", "roman", 3), ("OldStandard-Bold.ttf", "roman", 0.7),
    ("LiberationSerif-Italic.ttf", "italic", 2), ("LiberationSerif-Regular.ttf", "roman", 2),
    ("LiberationSans-Italic.ttf", "italic", 0.4), ("LiberationSans-Regular.ttf", "roman", 0.6),
]

GREEK = "αβγδεϵζηθϑκλμνξπρσςτϕφχψω∂"
CAPITAL_GREEK = "ΓΔΘΛΞΠΣΥΦΨΩ"
BRACKETS = "()[]{}⟨⟩⌊⌋⌈⌉|‖/"
OPERATORS = "∑∏∫∮⋃⋂⨁⨂"

# Each group of signs with its face and its weight, which is the classifier's prior.
SIGNS = [
    (ascii_letters, "italic", 2), (ascii_letters, "roman", 1), (digits, "roman", 2.5), (GREEK, "italic", 1.5),
    (CAPITAL_GREEK, "roman", 0.8), (ascii_uppercase, "calligraphic", 0.4), ("CEHNPQRZ", "blackboard", 0.4),
    ("()=+-,.", "roman", 4), ("[]{}|/∑∫√′→", "roman", 2.2), ("⟨⟩∏∞∇±×<>≤≥≡∼∈*†ˆ:;!", "roman", 1.1),
    ("⌊⌋⌈⌉‖∮⋃⋂⨁⨂∓÷∘∩∪∧∨⊕⊗⊙⋆\\≠≈≃≅∝≪≫⩽⩾≦≧≲≳≺≻⊂⊃⊆⊇∉⊥←↔⇒⇐⇔↦⟶↑↓⇌∀∃∅¬ℓℏℜ℘□△∠%&?∴ˇ⏞⏟", "roman", 0.4),
]
# What a sign is called in a font, where that differs from the parser's name for it.
IN_FONT = {"-": "−", "*": "∗"}


@dataclass
class Drawing:
    """One glyph of one font. Lengths are pixels at an em of EM; `top` is measured down from the baseline."""

    image: Image.Image
    top: int
    weight: float
    plain: bool
    """At its ordinary size, so that its measurements are those of the sign."""


def find_font(name: str) -> str:
    for folder in FONT_FOLDERS:
        for path in Path(folder).rglob(name):
            return str(path)
    raise SystemExit(f"The font {name} is not installed. See docs/maths.md for the packages.")


def draw(face: freetype.Face, index: int, weight: float, plain: bool) -> list[Drawing]:
    if index == 0:
        return []
    face.load_glyph(index, freetype.FT_LOAD_RENDER | freetype.FT_LOAD_NO_HINTING)
    bitmap = face.glyph.bitmap
    if bitmap.rows == 0:
        return []
    pixels = np.array(bitmap.buffer, np.uint8).reshape(bitmap.rows, bitmap.pitch)[:, : bitmap.width]
    return [Drawing(Image.fromarray(pixels), -face.glyph.bitmap_top, weight, plain)]


def styled(text: str, style: str) -> str | None:
    """The character of Unicode's maths alphabets, such as ITALIC x."""
    for code in [*range(0x1D400, 0x1D800), *range(0x2102, 0x2135)]:
        name = unicodedata.name(chr(code), "").removeprefix("MATHEMATICAL ").replace("PLANCK CONSTANT", "ITALIC SMALL H")
        rest = name.removeprefix(f"{style} ")
        if rest != name and not rest.startswith(("ITALIC", "SCRIPT", "FRAKTUR")):
            if unicodedata.decomposition(chr(code)) == f"<font> {ord(text):04X}":
                return chr(code)
    return None


def characters_for(text: str, face: str) -> list[tuple[str, float]]:
    """Bold letters are learnt as plain ones, since wear makes any letter look bold."""
    styles = {
        "italic": [("ITALIC", 1), ("BOLD ITALIC", 0.12)], "roman": [("BOLD", 0.25)],
        "calligraphic": [("SCRIPT", 1)], "blackboard": [("DOUBLE-STRUCK", 1)],
    }[face]
    found = [(styled(text, style), share) for style, share in styles]
    if face == "roman" or text in GREEK:
        found.append((IN_FONT.get(text, text), 1 if face == "roman" else 0.3))
    if text in CAPITAL_GREEK:
        found.append((styled(text, "ITALIC"), 0.25))
    return [(character, share) for character, share in found if character]


def variants_of(font: TTFont) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """By glyph name: the larger forms of signs that stretch, and the forms that are designed for scripts."""
    math = font["MATH"].table.MathVariants
    larger = {
        name: [record.VariantGlyph for record in construction.MathGlyphVariantRecord][1:]
        for coverage, constructions in [
            (math.VertGlyphCoverage, math.VertGlyphConstruction), (math.HorizGlyphCoverage, math.HorizGlyphConstruction),
        ]
        for name, construction in zip(coverage.glyphs, constructions)
    }
    scripts: dict[str, list[str]] = {}
    table = font["GSUB"].table
    for record in table.FeatureList.FeatureRecord:
        for index in record.Feature.LookupListIndex if record.FeatureTag == "ssty" else []:
            for subtable in table.LookupList.Lookup[index].SubTable:
                scripts.update(getattr(subtable, "alternates", {}))
    return larger, scripts


def open_face(name: str) -> freetype.Face:
    face = freetype.Face(find_font(name))
    face.set_pixel_sizes(0, EM)
    return face


def all_drawings() -> dict[tuple[str, str], list[Drawing]]:
    drawings: dict[tuple[str, str], list[Drawing]] = {(text, face): [] for texts, face, _ in SIGNS for text in texts}
    characters = {sign: characters_for(*sign) for sign in drawings}
    for name, weight in MATHS_FONTS.items():
        face, font = open_face(name), TTFont(find_font(name))
        names, (larger, scripts) = font.getBestCmap(), variants_of(font)
        for (text, style), found in drawings.items():
            for character, share in characters[text, style]:
                glyph = names.get(ord(character))
                if glyph is None:
                    continue
                found += draw(face, font.getGlyphID(glyph), weight * share, share == 1)
                for other in scripts.get(glyph, []):
                    found += draw(face, font.getGlyphID(other), 0.4 * weight * share, False)
                stretched = larger.get(names.get(0x302) if text == "ˆ" else glyph, []) if text in BRACKETS + OPERATORS + "√ˆ⏞⏟" else []
                for other in stretched:
                    found += draw(face, font.getGlyphID(other), 1.2 * weight / len(stretched), False)
            if text == "∼":
                found += draw(face, face.get_char_index("˜"), weight, False)
            if text == "→":
                found += draw(face, face.get_char_index("\u20d7"), weight, False)
    for name, style, weight in PLAIN_FONTS:
        face = open_face(name)
        for (text, wanted), found in drawings.items():
            slanted_sign = style == "italic" and text in digits + "∫"
            if (wanted == style and (style == "roman" or text.isalpha())) or slanted_sign:
                share = 0.1 if slanted_sign else 1
                found += draw(face, face.get_char_index(IN_FONT.get(text, text)), weight * share, share == 1)
    return drawings
