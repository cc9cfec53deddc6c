package retelling

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/skald-journal/skald/internal/text/names"
)

// A Finding is something in a draft that the journal does not bear out.
type Finding struct {
	Kind      string `json:"kind" enum:"untold,uncited,unknown_beat,missing_person,unknown_name,unknown_speech,false_death,dead_acting"`
	Paragraph int    `json:"paragraph" doc:"Counted from 1. It is 0 for a beat that no paragraph cites."`
	Detail    string `json:"detail"`
	Beat      string `json:"beat,omitempty" doc:"The id of the beat that it concerns, if one does."`
}

// Unseen says what no check can see. Every report has it, lest one without findings be taken for proof.
const Unseen = "The check matches words, and does not understand them. It cannot see a failure told as a success, a deed or an untagged speech " +
	"given to the wrong one of two people who are both named, an invented event or motive with no new name in it, or a short beat that is cited and not told. " +
	"It can miss a death told in uncommon words or beside a true one, the dead acting under a description, a short invented remark without quotation marks, " +
	"and a new name that is an everyday word. It knows the rules of English only. Read the draft before you accept it."

// A Report is a draft as it was read, and what was found in it.
type Report struct {
	Findings   []Finding   `json:"findings"`
	Paragraphs []Paragraph `json:"paragraphs"`
	Skipped    []string    `json:"skipped,omitempty" doc:"The headings and remarks that were taken for no part of the story."`
	Unseen     string      `json:"unseen" doc:"What the check cannot see."`
	session    *Session
	within     scope
	isWhole    bool
	// quoted has, for each paragraph, the speeches that it repeats.
	quoted [][]int
}

// A Journal is the rest of what the players may read.
type Journal struct {
	// Texts yields the table's words, from every session.
	Texts iter.Seq2[string, error]
	// Err is asked between paragraphs. An error ends the work.
	Err func() error
}

// A checker has read a session and a draft into words.
type checker struct {
	*Session
	*Report
	roll *roll
	// beats and drafted are the words of each beat's Text and of each paragraph, and typed those of each beat's Words.
	beats, typed, drafted []reading
	// keys are those of each beat's Words.
	keys [][]string
}

// Check reads a draft of one part, or of the whole session for part 0.
func (s *Session) Check(draft string, part int, journal Journal) (*Report, error) {
	within, err := s.scopeOf(part)
	if err != nil {
		return nil, err
	}
	report := &Report{Findings: []Finding{}, Unseen: Unseen, session: s, within: within, isWhole: part == 0}
	if report.Paragraphs, report.Skipped, err = s.read(draft); err != nil {
		return nil, err
	}
	c := &checker{Session: s, Report: report, roll: newRoll(s)}
	for _, b := range s.Beats {
		c.beats, c.typed = append(c.beats, c.roll.readingOf(b.Text, nil)), append(c.typed, c.roll.mark(tokensOf(b.Words)))
		c.keys = append(c.keys, keysOf(c.typed[len(c.typed)-1]))
	}
	var before reading
	for _, p := range c.Paragraphs {
		before = c.roll.readingOf(p.Text, before)
		c.drafted = append(c.drafted, before)
	}
	c.quoted = make([][]int, len(c.Paragraphs))
	checks := []func(paragraph int){c.checkCitations, c.speechChecker(), c.checkHearsay, c.peopleChecker(), c.deathChecker(), c.namelessChecker()}
	for i := range c.Paragraphs {
		if err := journal.Err(); err != nil {
			return nil, err
		}
		for _, check := range checks {
			check(i)
		}
	}
	c.checkUntold()
	err = c.checkNames(journal.Texts)
	slices.SortStableFunc(c.Findings, func(a, b Finding) int { return cmp.Compare(a.Paragraph, b.Paragraph) })
	return report, err
}

// find takes a paragraph's place, or -1 for none.
func (c *checker) find(kind string, paragraph int, beat, format string, args ...any) {
	c.Findings = append(c.Findings, Finding{Kind: kind, Paragraph: paragraph + 1, Beat: beat, Detail: fmt.Sprintf(format, args...)})
}

// passage is some of a paragraph's tokens as they were written, cut short if they are many.
func (c *checker) passage(paragraph int, tokens []token) string {
	return shortened(c.Paragraphs[paragraph].Text[tokens[0].start:tokens[len(tokens)-1].end])
}

func shortened(text string) string {
	if short := fmt.Sprintf("%.160s", text); short != text {
		return short + "…"
	}
	return text
}

func (c *checker) checkCitations(i int) {
	switch p := c.Paragraphs[i]; {
	case len(p.unknown) > 0:
		c.find("unknown_beat", i, "", "It cites %s, which is no beat of this session.", shortened(names.List(p.unknown, "and")))
	case len(p.cited) == 0:
		c.find("uncited", i, "", "It cites no beat, so there is nothing to check it against.")
	}
}

// checkUntold finds the needed beats that no paragraph cites, and those that are cited with no word of theirs in sight.
func (c *checker) checkUntold() {
	citedBy, stems := map[int][]int{}, make([]set, len(c.Paragraphs))
	for i, p := range c.Paragraphs {
		for _, at := range p.cited {
			citedBy[at] = append(citedBy[at], i)
		}
		stems[i] = set{}
		for _, t := range c.drafted[i] {
			stems[i][loose(stem(t.word))] = true
		}
	}
	for at := c.within.from; at < c.within.to; at++ {
		b := c.Beats[at]
		if !b.Needed {
			continue
		}
		if len(citedBy[at]) == 0 {
			c.find("untold", -1, b.ID, "No paragraph cites %s: %s", b.ID, shortened(b.Text))
			continue
		}
		if c.seemsUntold(at, citedBy[at], stems) {
			c.find("untold", citedBy[at][0], b.ID, "It cites %s, but does not seem to tell it: %s", b.ID, shortened(b.Text))
		}
	}
}

// seemsUntold reports whether the paragraphs that cite a beat lack its words. A writer may find others for two, but hardly for all of more.
func (c *checker) seemsUntold(at int, paragraphs []int, stems []set) bool {
	// What is typed of a deed is often its aim or its danger, which need not be told.
	const fewest, fewestOfDeed, many, near = 3, 6, 8, 4
	keys, shared := set{}, set{}
	for _, key := range c.keys[at] {
		keys[key] = true
	}
	for other := max(at-near, 0); other < min(at+near+1, len(c.Beats)); other++ {
		for _, key := range c.keys[other] {
			shared[key] = shared[key] || other != at
		}
	}
	used, own, ownUsed := 0, 0, 0
	for key := range keys {
		isUsed := slices.ContainsFunc(paragraphs, func(i int) bool { return stems[i][key] })
		if isUsed {
			used++
		}
		if !shared[key] {
			if own++; isUsed {
				ownUsed++
			}
		}
	}
	least := fewest
	if len(c.Beats[at].People) > 0 {
		least = fewestOfDeed
	}
	return used == 0 && len(keys) >= least || ownUsed == 0 && own > least || used == 1 && len(keys) >= many
}

// keysOf returns the loose stems of a text's first words, but for names and small words.
func keysOf(tokens []token) []string {
	const most = 80
	keys := keyStems(slices.DeleteFunc(slices.Clone(tokens[:min(len(tokens), most)]), func(t token) bool {
		return t.who() != nil && t.who().Proper || len(t.word) <= 2 || amounts[t.word] || isAdverb(t.word)
	}))
	for i, key := range keys {
		keys[i] = loose(key)
	}
	return keys
}

// loose cuts a stem short, so that "frostbite" is "frostbitten".
func loose(stem string) string { return stem[:min(len(stem), 4)] }
