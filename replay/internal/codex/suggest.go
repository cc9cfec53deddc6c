package codex

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/moments"
)

// A Suggestion is a name that keeps coming up, and has no entry.
type Suggestion struct {
	Name      string `json:"name"`
	Mentioned int    `json:"mentioned" doc:"In how many entries."`
	First     Moment `json:"first"`
}

// A candidate is a run of words that were typed with capitals.
type candidate struct {
	words []string
	// entries counts those that have it, the last of which is last. Sure counts the times that its place gave it no capital.
	entries, sure int
	last          uint64
	// first is where it was first sure: an entry, and the place there of its first word.
	first uint64
	start int
	// isPart is set if it is counted as a longer name.
	isPart bool
}

// Suggestions returns the likeliest first. They come from open entries alone, so that to take or drop one tells of no secret.
func (c *Codex) Suggestions() ([]Suggestion, error) {
	const most = 40
	found, lower := c.candidates()
	for _, each := range found {
		each.takeSurname(found)
	}
	var likely []*candidate
	for key, each := range found {
		if !c.ignored[key] && (each.isLikely(lower) || c.topicEnding(each.words) != nil) {
			likely = append(likely, each)
		}
	}
	slices.SortFunc(likely, func(a, b *candidate) int { return cmp.Or(b.entries-a.entries, slices.Compare(a.words, b.words)) })
	all := []Suggestion{}
	for _, each := range likely[:min(len(likely), most)] {
		name, err := c.asTyped(each)
		if err != nil {
			return nil, err
		}
		if name != "" {
			all = append(all, Suggestion{Name: name, Mentioned: each.entries, First: c.momentOf(each.first)})
		}
	}
	return all, c.view.Err()
}

// candidates also counts how often each word was typed with no capital.
func (c *Codex) candidates() (found map[string]*candidate, lower map[string]int) {
	found, lower = map[string]*candidate{}, map[string]int{}
	r := c.newReader()
	for _, x := range c.indexes {
		if x.secret {
			continue
		}
		r.turnTo(x)
		counts := make([]int, len(x.words.all))
		var taken []bool
		for i := range x.docs {
			d := &x.docs[i]
			if !d.is(inStory) || !d.is(typed) || !d.is(narrates|speaks) || c.placeOf(d) > c.then.Seq {
				continue
			}
			tokens, _ := x.contents(i)
			taken = append(taken[:0], make([]bool, len(tokens))...)
			r.names(tokens, d.seq, 0, func(s *subject, start, end int) {
				// A topic of lore may be the end of a longer name.
				isPart := s != nil && s.lore != nil && s.Guessed && start > 0 && tokens[start-1].has(capital) && !tokens[start-1].has(opens) && !taken[start-1]
				for ; start < end && !isPart; start++ {
					taken[start] = true
				}
			})
			for at := 0; at < len(tokens); at++ {
				if !tokens[at].has(capital) {
					counts[tokens[at].word()]++
				} else if end := r.runEnd(tokens, taken, at); end > at {
					r.count(found, d, tokens, at, end)
					at = end - 1
				}
			}
		}
		for i, count := range counts {
			lower[x.words.all[i]] += count
		}
	}
	return found, lower
}

// runEnd returns where the capitals that begin at a token end, or the token's own place if it can begin no name.
func (r *reader) runEnd(tokens []token, taken []bool, start int) (end int) {
	const longest = 5
	word := func(i int) string { return r.words[tokens[i].word()] }
	if first := tokens[start]; taken[start] || first.has(shouted|glued) || english.IsSmall(word(start)) || first.has(opens) && english.IsEveryday(word(start)) && !english.IsOffice(word(start)) {
		return start
	}
	end = start + 1
	for i := end; i < min(len(tokens), start+longest) && !tokens[i].has(paused|shouted) && !tokens[i-1].has(owns); i++ {
		switch {
		case tokens[i].has(glued) && tokens[i-1].has(clipped) && len(word(i)) > 2, tokens[i].has(capital) && !english.IsSmall(word(i)) && !taken[i]:
			end = i + 1
		case word(i) != "of" && word(i) != "the":
			return unclipped(tokens, start, end)
		}
	}
	return unclipped(tokens, start, end)
}

func unclipped(tokens []token, start, end int) int {
	if tokens[end-1].has(clipped) {
		return start
	}
	return end
}

func (r *reader) count(found map[string]*candidate, d *doc, tokens []token, start, end int) {
	words := make([]string, end-start)
	for i := range words {
		words[i] = r.words[tokens[start+i].word()]
	}
	key := strings.Join(words, "-")
	if found[key] == nil {
		found[key] = &candidate{words: words}
	}
	each := found[key]
	if each.last != d.seq {
		each.entries, each.last = each.entries+1, d.seq
	}
	if !tokens[start].has(opens) || len(words) > 1 || start == 0 && d.is(spokenByName) {
		if each.sure++; each.first == 0 {
			each.first, each.start = d.seq, start
		}
	}
}

// takeSurname counts "Oru" as "Captain Oru".
func (c *candidate) takeSurname(found map[string]*candidate) {
	last := c.words[len(c.words)-1]
	if alone := found[last]; len(c.words) == 2 && alone != nil && english.IsOffice(c.words[0]) && !english.IsEveryday(last) {
		c.entries, alone.isPart = c.entries+alone.entries, true
	}
}

func (c *candidate) isLikely(lower map[string]int) bool {
	word := c.words[0]
	switch {
	case c.sure == 0 || c.isPart:
		return false
	case len(c.words) > 1:
		return c.entries >= 2
	case len(word) < 3 || english.IsOffice(word) || english.IsChatter(word):
		return false
	case english.IsEveryday(word):
		return c.entries >= 3 && c.sure > lower[word]
	}
	return c.entries >= 2
}

// asTyped reads a candidate's entry for the letters that the index has folded.
func (c *Codex) asTyped(each *candidate) (string, error) {
	e, err := moments.EntryAt(c.view, each.first)
	if err != nil {
		return "", err
	}
	words := slices.Collect(wordsOf(textOf(&e)))
	if each.start+len(each.words) > len(words) {
		return "", nil
	}
	name := words[each.start].typed
	for _, w := range words[each.start+1:][:len(each.words)-1] {
		name += strings.Trim(w.gap, "[]*_") + w.typed
	}
	if each.start > 0 && strings.EqualFold(words[each.start-1].typed, "the") && english.IsEveryday(each.words[len(each.words)-1]) {
		name = "the " + name
	}
	return names.Clean(name), nil
}

// topicEnding returns the topic of lore that is the last of several words, or nil. Lore of "the Crown" makes "the Iron Crown" likely at once.
func (c *Codex) topicEnding(words []string) *subject {
	if s := c.byKey[words[len(words)-1]]; s != nil && s.lore != nil && s.Guessed && len(words) > 1 {
		return s
	}
	return nil
}

// suppose makes a suggested name a subject, for this request alone.
func (c *Codex) suppose(name string) *subject {
	s := c.topicEnding(nameOf(name).words)
	if s == nil {
		s = c.enter(name, &projections.Entry{Event: &events.Event{}})
		s.number = len(c.subjects) - 1
	}
	s.ID, s.Name = nameOf(name).key, name
	c.spell(s)
	return s
}
