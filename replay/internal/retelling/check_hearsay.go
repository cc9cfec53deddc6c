package retelling

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
)

const saying = `said asked replied told added explained declared announced remarked insisted claimed confessed admitted boasted swore vowed promised warned
	confided revealed assured informed complained protested retorted suggested demanded begged pleaded whispered muttered murmured
	mumbled grumbled ordered urged commanded implored joked mentioned threatened reckoned`

var (
	// sayingVerbs always have words, and the rest of speechVerbs may be only a noise.
	sayingVerbs = verbsOf(saying)
	speechVerbs = verbsOf(saying + ` answered shouted cried called growled snapped hissed yelled screamed shrieked roared bellowed barked snarled sighed offered
		gasped croaked rasped grunted sobbed wailed breathed laughed`)
	// addressing words are seldom in a story but in its speeches.
	addressing = setOf("i im ive id me my mine we us our you your yours youre youll youve is are am")
	// reporting words lead from a verb to what was said.
	reporting = setOf("about something that how whether if why what where who he she they it there his her their")
)

// checkHearsay finds speech without quotation marks, given word for word or reported, that owes nothing to the paragraph's beats.
func (c *checker) checkHearsay(i int) {
	const mostBeats = 200
	r, cited := c.drafted[i], c.Paragraphs[i].cited
	var typed set
	// Two new words may be a paraphrase, but only where someone spoke.
	fewest := 2
	done := -1
	for verb, t := range r {
		if !t.isVerb || !speechVerbs[t.word] || t.quote != 0 || t.sentence == done {
			continue
		}
		said, isDirect := r.hearsay(verb)
		if len(said) == 0 || len(cited) == 0 {
			continue
		}
		if typed == nil {
			// A writer may cite a speech a paragraph early or late.
			typed = set{}
			for _, at := range slices.Concat(cited[:min(len(cited), mostBeats)], []int{max(cited[0]-1, 0), min(cited[len(cited)-1]+1, len(c.Beats)-1)}) {
				for _, key := range c.keys[at] {
					typed[key] = true
				}
				if _, isCited := slices.BinarySearch(cited, at); isCited && (c.Beats[at].Speaker != nil || c.typed[at].has(speechVerbs)) {
					fewest = 3
				}
			}
		}
		keys := keysOf(slices.DeleteFunc(slices.Clone(said), func(t token) bool { return t.means != nil || speechVerbs[t.word] }))
		all := len(keys)
		fresh := len(slices.DeleteFunc(keys, func(key string) bool { return typed[key] }))
		if done = t.sentence; isDirect && (fresh*2 > all || fresh > 0 && fresh*2 == all && fewest == 2) || fresh >= fewest && fresh*4 > all*3 {
			c.find("unknown_speech", i, "", "Its beats have no such speech: “%s”.", c.sentence(i, verb))
		}
	}
}

// hearsay returns the words that the verb at a place gives to someone without quotation marks, and whether they are word for word.
func (r reading) hearsay(verb int) (said reading, isDirect bool) {
	const reach = 30
	speaker := r.speakerOf(verb)
	from, to := r.sentenceAt(verb, reach)
	if !r.isSomeone(speaker) || r.isHedged(verb) || slices.ContainsFunc(r[from:to], func(t token) bool { return t.quote != 0 }) {
		return nil, false
	}
	start, end := min(r.phraseStart(speaker), verb), r.tagEnd(max(speaker, verb))
	if !r.at(end).pauses {
		// An order, a plea or a promise has an infinitive. What one tells oneself is a thought.
		isPlea := (toHearer[r[verb].word] || vowing[r[verb].word]) && (r[end].word == "to" && !determiners[r.after(end).word] || negations[r[end].word] && r.after(end).word == "to")
		isPlea = isPlea || pleading[r[verb].word] && r[end].word == "for"
		isOtherSense := (r[verb].word == "called" || r[verb].word == "offered") && r[end].word != "that" || strings.HasSuffix(r.after(verb).word, "self")
		if said = r[min(end, to):to]; !isPlea && !reporting[r[end].word] && !r.at(r.phraseEnd(end)+1).isVerb || isOtherSense {
			return nil, false
		}
		// What is reported ends where the story goes on.
		if stop := slices.IndexFunc(said, func(t token) bool { return t.pauses }); stop > 0 {
			said = said[:stop]
		}
		return said, false
	}
	// A tag stands after the words, among them or before them.
	var lead reading
	if r[start].pauses && start >= from {
		lead = r[from:start]
	}
	// "Run! he cried" ends a sentence before its tag.
	if start == from && from > 0 && !r[from].isCapitalised() && r[from-1].quote == 0 {
		earlier, _ := r.sentenceAt(from-1, reach)
		return r[earlier:from], true
	}
	rest := r[min(end, to):to]
	if len(rest) > 0 && (conjunctions[rest[0].word] || isGerund(rest[0].word)) {
		rest = nil
	}
	said = slices.Concat(lead, rest)
	isCommand := len(lead) > 0 && english.IsFinite(lead[0].word+"s") && !lead[0].isVerb && !slices.ContainsFunc(lead, func(t token) bool { return t.isVerb })
	if isDirect = said.has(addressing) || isCommand || len(rest) > 0 && rest[0].opens && rest[0].isCapitalised() && sayingVerbs[r[verb].word]; isDirect || sayingVerbs[r[verb].word] && len(lead) > 0 {
		return said, isDirect
	}
	return nil, false
}

// tagEnd returns the place after a speech's tag, with its hearer and its manner: "said softly to the boy".
func (r reading) tagEnd(last int) int {
	end := last + 1
	for steps := 0; steps < 3 && !r.at(end).pauses; steps++ {
		word := r[end].word
		isHearerNext := word == "to" && !toHearer[r[last].word] || word == "at"
		switch hearer := r.phraseEnd(end + 1); {
		case isAdverb(word) && word != "there" || word == "out" || word == "back" || (word == "up" || word == "down") && r.after(end).word == "that":
			end++
		case isHearerNext && (r.isSomeone(hearer) || hearer >= 0 && r.after(hearer).word == "that"):
			end = hearer + 1
		case end == last+1 && toHearer[r[last].word] && word == "her":
			end++
		case end == last+1 && toHearer[r[last].word] && r.isSomeone(r.phraseEnd(end)):
			end = r.phraseEnd(end) + 1
		default:
			return end
		}
	}
	return end
}

var (
	toHearer = verbsOf("told asked warned assured informed promised begged ordered urged commanded implored")
	pleading = verbsOf("begged pleaded")
	vowing   = verbsOf("swore vowed threatened")
)
