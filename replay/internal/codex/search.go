package codex

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/moments"
)

// Found is what a search finds.
type Found struct {
	Codex     []Summary        `json:"codex"`
	Threads   []moments.Thread `json:"threads"`
	Entries   []moments.Line   `json:"entries" doc:"Those that hold every word, newest first, and then those that come near, newest first."`
	Spellings []string         `json:"spellings,omitempty" doc:"The journal's words that were taken for those that it does not have."`
}

// A search is one in hand.
type search struct {
	*Codex
	terms []*term
	// all has every term, and needed those that are more than "the" or "who".
	all, needed termSet
	// naming has the terms that are each subject's name, by its number.
	naming []termSet
}

// Search returns up to so many entries. If exact is set, it forgives nothing.
func (c *Codex) Search(text string, limit int, exact bool) (*Found, error) {
	found := &Found{Codex: []Summary{}, Threads: []moments.Thread{}}
	s := search{Codex: c, terms: termsOf(text)}
	var h hits
	var err error
	switch {
	case len(s.terms) == 0 || len(s.terms) > mostTerms:
		h.exact, err = c.scanFor(text, limit)
	case s.isPlain(text):
		h, err = s.run(found, limit, exact)
	default:
		if h, err = s.run(found, max(limit, mostChecked), exact); err == nil {
			h, err = c.checkPunctuation(h, text, limit)
		}
	}
	if err != nil {
		return nil, err
	}
	found.Threads = latest(found.Threads, limit)
	return found, c.list(found, h, limit, exact)
}

// mostChecked is about as many entries as can be read in the time that it takes to scan a long journal.
const mostChecked = 600

// checkPunctuation reads the hits for what the index lacks. Those that fail are near.
func (c *Codex) checkPunctuation(h hits, text string, limit int) (checked hits, err error) {
	checked.near = append(h.near, h.exact...)
	if len(h.exact) >= mostChecked {
		checked.exact, err = c.scanFor(text, limit)
		return checked, err
	}
	fields := strings.Fields(names.Fold(text))
	for _, seq := range h.exact {
		e, err := moments.EntryAt(c.view, seq)
		if err != nil {
			return checked, err
		}
		has := names.Fold(textOf(&e))
		if !slices.ContainsFunc(fields, func(field string) bool { return !strings.Contains(has, field) }) {
			checked.exact = append(checked.exact, seq)
		}
	}
	return checked, nil
}

func (c *Codex) scanFor(text string, limit int) (seqs []uint64, err error) {
	lines, err := moments.Search(c.view, text, limit)
	for _, line := range lines {
		seqs = append(seqs, line.Seq)
	}
	return seqs, err
}

// isPlain reports whether the text is its words and nothing more.
func (s *search) isPlain(text string) bool {
	return slices.EqualFunc(strings.Fields(names.Fold(text)), s.terms, func(field string, t *term) bool { return field == t.word })
}

// hits are seqs, in no order.
type hits struct{ exact, near []uint64 }

func (c *Codex) list(found *Found, h hits, limit int, exactOnly bool) (err error) {
	newestFirst := func(seqs []uint64) []uint64 {
		slices.SortFunc(seqs, func(a, b uint64) int { return cmp.Compare(b, a) })
		return seqs
	}
	seqs, isExact := newestFirst(h.exact), map[uint64]bool{}
	for _, seq := range seqs {
		isExact[seq] = true
	}
	if !exactOnly {
		seqs = append(seqs, slices.DeleteFunc(newestFirst(h.near), func(seq uint64) bool { return isExact[seq] })...)
	}
	found.Entries, err = c.lines(seqs[:min(len(seqs), limit)]...)
	for i := range found.Entries {
		if found.Entries[i].Match = "near"; isExact[found.Entries[i].Seq] {
			found.Entries[i].Match = "exact"
		}
	}
	return err
}

func (s *search) run(found *Found, limit int, exactOnly bool) (h hits, err error) {
	roll := s.namesAsIndex()
	fits := fitsOf(s.terms, append(slices.Clip(s.indexes), roll))
	s.weighTerms(found, exactOnly)
	listed := s.subjectsFound(roll, fits[len(s.indexes)], exactOnly)
	byName, tallies := map[*doc]termSet{}, make([]tally, len(s.subjects))
	if len(listed) > 0 {
		err = s.walk(func(who *subject, seen sighting) {
			if tallies[who.number].add(who, seen); s.naming[who.number] != 0 && seen.as(named|acts) {
				byName[seen.doc] |= s.naming[who.number]
			}
		}, listed...)
	}
	for _, each := range listed {
		found.Codex = append(found.Codex, s.summary(each, tallies[each.number]))
	}
	threads := map[uint64]bool{}
	for i, x := range s.indexes {
		var own hits
		for j := len(x.docs) - 1; j >= 0; j-- {
			d := &x.docs[j]
			if len(own.exact) == limit && !d.is(ofThread) {
				continue
			}
			f := fitOf(x, j, fits[i])
			isExact := f.exact == s.all
			isNear := !isExact && !exactOnly && (f.near&s.needed == s.needed || len(byName) > 0 && (f.near|byName[d])&s.needed == s.needed)
			if isExact && len(own.exact) < limit {
				own.exact = append(own.exact, d.seq)
			} else if isNear && len(own.near) < limit {
				own.near = append(own.near, d.seq)
			}
			if (isExact || isNear) && d.is(ofThread) {
				threads[d.seq] = true
			}
		}
		h.exact, h.near = append(h.exact, own.exact...), append(h.near, own.near...)
	}
	if err == nil {
		found.Threads, err = s.threadsAmong(threads)
	}
	return h, err
}

// namesAsIndex has a doc for each subject, with the words of all its names.
func (r *Roster) namesAsIndex() *index {
	x := &index{words: numbering{places: make(map[string]uint32, len(r.subjects))}}
	for _, s := range r.subjects {
		for _, each := range s.spellings {
			for _, word := range each.words {
				if each.rank == whole {
					x.tokens = append(x.tokens, token(x.words.of(word)<<shapeBits))
				}
			}
		}
		x.docs = append(x.docs, doc{tokensEnd: uint32(len(x.tokens))})
	}
	return x
}

func fitOf(x *index, doc int, fits []fit) (f fit) {
	tokens, _ := x.contents(doc)
	for _, t := range tokens {
		each := fits[t.word()]
		f.exact, f.near = f.exact|each.exact, f.near|each.near
	}
	return f
}

func (s *search) weighTerms(found *Found, exactOnly bool) {
	const mostShown = 5
	for i, t := range s.terms {
		if s.all |= 1 << i; !english.IsSmall(t.word) && t.word != "s" {
			s.needed |= 1 << i
		}
		if !t.isKnown && !exactOnly {
			found.Spellings = append(found.Spellings, t.slips[:min(len(t.slips), mostShown)]...)
		}
	}
	s.needed = cmp.Or(s.needed, s.all)
}

// subjectsFound returns those that the search names, and then those whose names hold its words.
func (s *search) subjectsFound(roll *index, fits []fit, exactOnly bool) (listed []*subject) {
	const most = 20
	s.naming = make([]termSet, len(s.subjects))
	words := make([]string, len(s.terms))
	for i, t := range s.terms {
		words[i] = t.word
		for _, slip := range t.slips {
			if _, isName := roll.words.places[slip]; isName {
				words[i] = slip
			}
		}
	}
	for start := 0; start < len(words) && !exactOnly; start++ {
		for end := len(words); end > start; end-- {
			if who := s.meant(words[start:end], slipped); who != nil && (end > start+1 || s.needed&(1<<start) != 0) {
				if s.naming[who.number] == 0 {
					listed = append(listed, who)
				}
				s.naming[who.number] |= termSet(uint64(1)<<end - uint64(1)<<start)
				start = end - 1
				break
			}
		}
	}
	for i, each := range s.subjects {
		if f := fitOf(roll, i, fits); len(listed) < most && s.naming[i] == 0 && (f.exact == s.all || !exactOnly && f.near&s.needed == s.needed) {
			listed = append(listed, each)
		}
	}
	return listed
}
