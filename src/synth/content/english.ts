import { type Grammar, words } from "./grammar.ts";

/** Every noun takes a plain `s` in the plural. Names are put together from syllables. */
export const ENGLISH: Grammar = {
  rules: {
    sentence: `{Clause}.|{Clause}.|{Opener}, {clause}.|{Opener}, {clause}.|{Clause}, {conjunction} {clause}.|
{Subordinator} {clause}, {clause}.|{Clause} {subordinator} {clause}.|{Clause}; {clause}.|
{Clause}, which {modal} {verb} {object}.|{Clause} ({aside}).|It is {judgement} that {clause}.|{Flavour}|{Flavour}|
There {modal} be {1-9}{0-9} {noun}s {adjunct}.|{Subject} {past} {object}, {object} and {object}.`,
    clause: `{subject} {past} {object}|{subject} {past} {object} {adjunct}|{subject} {modal} {verb} {object}|
{subject} {adverb} {past} {object}|the {thing} was {past} {adjunct}|{things} are {adverb} {adjective}|
the {noun} of {object} remains {adjective}|{things} have been {past} by the {actor}s|the {thing} is {degree} {adjective}|
{subject} {tried} to {verb} {object}|{things} {modal} be {past} {adjunct}`,
    subject: "the {actor}|the {actor}s|{determiner} {thing}|the {thing}|{pronoun}|{quantifier} {actor}s",
    object: "the {thing}|a {thing}|{things}|{determiner} {thing}|{quantifier} {things}|the {noun} of the {thing}",
    thing: "{noun}|{noun}|{adjective} {noun}|{adjective} {noun}|{modifier} {noun}",
    things: "{thing}s",
    adjunct: `{preposition} the {thing}|{preposition} {things}|in {place}|since {year}|in {month}|by {2-60}%|
for {count} {period}s|without {things}|over the past {count} {period}s|as part of the {thing}`,
    aside: "see {things}|about {2-98}%|{adjunct}|{2-9}.{0-9} on average|{year}–{30-39}",
    opener: `${words(`however meanwhile in_practice as_a_result even_so by_contrast at_first in_addition for_example
      on_the_other_hand until_recently at_the_same_time in_the_end nevertheless of_course since_then`)}|{adjunct}`,
    conjunction: words("and but and but so yet while although"),
    subordinator: words("because when although if after before unless whereas once until even_though"),
    determiner: words("this that each every another its their our one no"),
    quantifier: words("some many several most few both all other two three these those"),
    pronoun: words("we they it she he they we"),
    preposition: words("in on for with from across within under through between against near beyond despite during"),
    modal: words("can will may should would could must might cannot did_not"),
    tried: words("tried agreed failed hoped began decided refused continued planned promised managed"),
    degree: words("more less very too rather still not quite far_from no_longer"),
    judgement: words("clear likely possible unlikely true surprising known important doubtful obvious"),
    adverb: words(`often rarely largely quickly usually already gradually partly widely clearly briefly finally
      generally equally hardly increasingly previously quietly slightly strongly typically jointly always never`),
    verb: words(`reduce improve support replace require affect provide explain follow extend limit describe avoid
      measure protect review reach change include identify maintain establish deliver justify combine examine
      recover adjust simplify exceed acquire organize restore compare determine prevent encourage build keep find`),
    past: words(`reduced improved supported replaced required affected provided explained followed extended limited
      described avoided measured protected reviewed reached changed included identified maintained established
      delivered justified combined examined recovered adjusted simplified exceeded acquired organized restored
      compared determined prevented encouraged built kept found questioned welcomed rejected overlooked held made`),
    verbs: words(`backs cuts faces seeks delays wins rejects weighs opens drops targets boosts halts unveils
      approves questions expands defends revives blocks ends shifts`),
    noun: "{topicNoun}|{topicNoun}|{commonNoun}",
    commonNoun: words(`result change problem method level pattern effect question reason example system period group
      source value feature condition difference structure purpose approval factor option limit record region detail
      requirement development arrangement advantage objective standard sequence version outcome figure stage zone`),
    adjective: "{topicAdjective}|{commonAdjective}",
    commonAdjective: words(`new large small early recent simple common important different major similar difficult
      original typical necessary available significant final useful broad narrow complex steady unusual effective
      familiar independent temporary reliable modest additional flexible quick extra unexpected conventional`),
    count: words("two three four five six seven eight nine ten twelve eighteen"),
    period: words("day week month year decade hour season"),
    month: words("January February March April May June July August September October November December"),
    weekday: words("Monday Tuesday Wednesday Thursday Friday Saturday Sunday"),
    year: "19{70-99}|20{10-26}|20{10-26}",
    date: "{month} {1-28}, {year}|{1-28} {month} {year}|{year}-0{1-9}-{10-28}",
    onset: words("al bar cal dor el fen gal har is jor kel lan mar nor os pel quen ros sel tam ul ver wyn yar zel br"),
    middle: words("a e i o an el in or ev id um ar"),
    person: "{Onset}{middle}{givenEnd} {surname}|{Onset}{givenEnd} {surname}|{letter}. {surname}",
    givenEnd: words("a o ia en is et an ine us"),
    surname: "{Onset}{middle}{surnameEnd}",
    surnameEnd: words("son ley ski ard ton mann ez ova etti wick berg by"),
    letter: words("A B C D E F G H J K L M N P Q R S T V W X Z"),
    place: "{Onset}{middle}{placeEnd}",
    placeEnd: words("ford ville mouth bury dale port field haven stead mere"),
    organisation: "{surname} {Trade} {companyEnd}|{place} {Trade} {companyEnd}",
    trade: words("logistics energy foods systems capital textiles instruments marine health engineering"),
    companyEnd: words("Ltd Inc. Group plc LLC Holdings &_Co."),
    institute: "University of {place}|{place} Institute of Technology|{surname} Laboratory, {place}",
    address: "{2-480} {surname} {street}, {place} {10000-98999}",
    street: words("Street Road Avenue Lane Drive"),
    code: "{letter}{letter}-{1000-99999}|{letter}{100-999}/{10-99}|{100000-999999}",
    dollar: "$",
    money: "{dollar}{1-99},{100-999}|{dollar}{2-950} million|£{1-9}.{1-9}bn|€{10-900},000",
    term: "{Thing}|{Things}|{Modifier} {noun}s",
    shortTerm: "{Noun}|{Modifier}|{Noun}s",
    heading: "{Things}|{Noun}s and {things}|The {thing}|{Modifier} {noun}s in {place}|{Noun} of the {thing}",
    title: `{Adjective} {things} for {things}|On the {noun} of {things}|The {thing} and its {things}|
{Things} {preposition} {things}: a {thing}|Towards {adjective} {things}`,
    headline: `{Actor} {verbs} {thing}|{place} {verbs} {things}|{Thing} {verbs} {things} in {place}|{Noun} {verbs} {noun}s|
{Actor}s {modal} {verb} {things} after {thing}|{place} {actor} {verbs} {money} {noun} as {actor}s {verb} {things}`,
    point: "{Verb} {object}|{Clause}|{Things} {adjunct}|{Verb} {object} {adjunct}",
    caption: "{Things} {adjunct}|{Noun} of the {thing} {adjunct}|{Things} by {noun}, {year}",
    question: `Which of the following {modal} {verb} {object}?|Explain why {clause}.|{Clause}. What is the {thing}?|
Describe how {clause}.`,
    reference:
      "{person} and {person}. {title}. Journal of {Modifier} {Noun}s, {1-60}({1-12}):{10-400}–{401-900}, {year}.",
    maths: `Let § be the {thing}.|Suppose that ¤ and ¤.|If ¤, then {clause}.|Since ¤, the {noun} satisfies ¤.|
Here § denotes the {thing}, and {clause}.|It follows that ¤ for every {noun} §.|{Clause} when ¤.`,
    problem: `Given that ¤, find the value of §.|Show that ¤ whenever ¤.|Let ¤. Determine § if ¤.|
Solve ¤, giving your answer to {count} decimal places.|The {noun} satisfies ¤. Calculate §.`,
    leadIn: "The {thing} is given by|We therefore obtain|The {noun} can be written as|Combining the {noun}s gives",
  },
  topics: {
    science: {
      actor: words("author model experiment algorithm observer simulation researcher estimator"),
      topicNoun: words(`sample signal parameter distribution network gradient particle protein spectrometer layer
        coefficient equation solution operator variable threshold measurement cell molecule frequency_band tensor
        constraint approximation interaction membrane sensor baseline dataset function vector field reaction`),
      topicAdjective: words(`linear nonlinear optimal thermal stochastic empirical spatial robust discrete magnetic
        asymptotic molecular sparse continuous statistical numerical invariant uniform dynamic high-dimensional`),
      modifier: words("energy phase boundary error surface training temperature control noise density diffusion"),
      flavour: `{surname} et al. ({year}) {past} {object}.|{Clause} [{1-40}].|{Clause} [{1-12}, {13-48}].|
The mean {noun} was {1-99}.{0-9} ± {0-4}.{1-9} (n = {12-400}).|As Table {1-5} shows, {clause}.`,
    },
    business: {
      actor: words("director investor customer supplier auditor manager lender regulator shareholder analyst"),
      topicNoun: words(`market contract margin asset payment investment budget forecast loan dividend price product
        order shipment account transaction acquisition segment expense risk portfolio lease bond share provision`),
      topicAdjective: words(`annual financial quarterly net operating domestic strategic competitive consolidated
        commercial deferred long-term fixed profitable overseas outstanding fiscal`),
      modifier: words("revenue capital credit tax retail interest pension export cash equity supply insurance"),
      flavour: `{Things} rose {1-30}.{0-9}% to {money} in {year}.|{organisation} {past} {object} for {money}.|
{Things} fell from {money} to {money}, mainly because {clause}.`,
    },
    civic: {
      actor: words("council mayor resident official teacher union court minister voter farmer senator hospital"),
      topicNoun: words(`plan school road bridge election project law vote park route program station budget
        proposal neighborhood campaign hearing permit service flood festival museum strike report airport clinic`),
      topicAdjective: words(`local public national rural federal regional legal urban historic controversial
        affordable political environmental municipal private medical`),
      modifier: words("housing water transit safety health traffic harbor county energy police library tax"),
      flavour: `“{Clause},” said {person}, a {actor} in {place}.|“{Clause},” {surname} said on {weekday}.|
{person}, {24-79}, said that {clause}.|The {thing} is expected to cost {money}.`,
    },
    life: {
      actor: words("traveller neighbour stranger painter cook gardener captain doctor visitor friend writer"),
      topicNoun: words(`house garden letter window river journey morning kitchen village mountain road table voice
        song evening island door field boat picture book forest meal lamp street dream season shadow wall coat`),
      topicAdjective: words(`quiet old bright cold gentle distant empty golden strange warm beautiful wooden pale
        wild ancient little heavy curious forgotten crowded green`),
      modifier: words("summer winter stone family country sea night mountain childhood autumn city"),
      flavour: `“{Clause},” said {surname}.|“Why {modal} we {verb} {object}?” asked the {actor}.|
{surname} had never {past} {object}—not {adjunct}, at any rate.|It was a {thing}, {adjective} and {adjective}.`,
    },
  },
};
