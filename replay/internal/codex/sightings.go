package codex

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/replay/internal/english"
)

// A sighting is an entry that concerns a subject, and how.
type sighting struct {
	*doc
	// place is the seq at which it is read.
	place uint64
	role  role
}

func (s sighting) as(any role) bool { return s.role&any != 0 }

func inReadingOrder(a, b sighting) int {
	return cmp.Or(cmp.Compare(a.place, b.place), cmp.Compare(a.seq, b.seq))
}

// shows reports whether the subject was there, and not only spoken of.
func (s sighting) shows(who *subject) bool {
	switch {
	case !s.is(inStory):
		return false
	case who.Kind == person:
		return s.as(present | acts | leading)
	case who.Kind == place:
		return s.is(frames) || s.as(present)
	}
	return s.is(narrates)
}

// A reader finds names in one index after another.
type reader struct {
	*Roster
	// sure has the sessions that have surely had each subject, and lastSure the latest of them plus one, by its number.
	sure     map[[2]int]bool
	lastSure []int
	// The rest are of the index in hand: the trie's node for each word, and the subject of each party.
	words   []string
	starts  []int32
	parties []*subject
}

func (r *Roster) newReader() *reader {
	return &reader{Roster: r, sure: map[[2]int]bool{}, lastSure: make([]int, len(r.subjects))}
}

func (r *reader) turnTo(x *index) {
	r.words, r.starts, r.parties = x.words.all, make([]int32, len(x.words.all)), make([]*subject, len(x.parties.all))
	for i, word := range x.words.all {
		r.starts[i] = r.next[edge{0, word}]
	}
	for i, id := range x.parties.all {
		r.parties[i] = r.byID[id]
	}
}

// sieve returns a test of whether a doc has the id of one of some subjects, or a word that begins one's name.
func (r *reader) sieve(x *index, subjects []*subject) func(doc int) bool {
	begins := make([]bool, len(r.words))
	for _, s := range subjects {
		for _, each := range s.spellings {
			if word, has := x.words.places[each.words[0]]; has {
				begins[word] = true
			}
		}
	}
	return func(doc int) bool {
		tokens, refs := x.contents(doc)
		for _, t := range tokens {
			if begins[t.word()] {
				return true
			}
		}
		return slices.ContainsFunc(refs, func(each partyRef) bool { return slices.Contains(subjects, r.parties[each.party]) })
	}
}

func (r *reader) surelyHas(s *subject, session int) {
	if r.lastSure[s.number] != session+1 {
		r.lastSure[s.number], r.sure[[2]int{s.number, session}] = session+1, true
	}
}

// nameAt returns where the longest name that begins at a token ends, or 0. It has no subject if several share it.
func (r *reader) nameAt(tokens []token, i int, place uint64, session int) (end int, found *subject) {
	first, hasPauses := tokens[i], false
	fits := func(m meaning) bool {
		switch {
		case m.isUnfindable, shape(first)&m.needs != m.needs, hasPauses && !m.hasPauses:
			return false
		case m.asSubject, m.isSmall && first.has(opens):
			return r.isSubject(tokens, i)
		case m.afterThe && (first.has(paused) || r.words[tokens[i-1].word()] != "the"):
			return false
		}
		return m.rank != loose || r.sure[[2]int{m.number, session}]
	}
	for j, node := i, r.starts[first.word()]; node != 0; node = r.next[edge{node, r.words[tokens[j].word()]}] {
		if !tokens[j].has(clipped) {
			if s, isName := likeliest(r.ends[node], place, fits); isName {
				end, found = j+1, s
			}
		}
		if j++; j == len(tokens) || !r.goesOn[node] {
			break
		}
		hasPauses = hasPauses || tokens[j].has(paused)
	}
	return end, found
}

// wordAfter returns the word that follows a token with no pause, or "".
func (r *reader) wordAfter(tokens []token, i int) string {
	if i+1 >= len(tokens) || tokens[i+1].has(paused) {
		return ""
	}
	return r.words[tokens[i+1].word()]
}

// isSubject reports whether a word stands where only a name could: "will opens the door", "rose's knife".
func (r *reader) isSubject(tokens []token, i int) bool {
	if tokens[i].has(owns) {
		return tokens[i].has(paused) || !english.IsDeterminer(r.words[tokens[i-1].word()])
	}
	return tokens[i].has(opens) && english.IsFinite(r.wordAfter(tokens, i))
}

// names calls use for each name in some tokens.
func (r *reader) names(tokens []token, place uint64, session int, use func(s *subject, start, end int)) {
	starts, taken := r.starts, 0
	for i, t := range tokens {
		if starts[t.word()] == 0 || i < taken || t.has(glued) {
			continue
		}
		if end, s := r.nameAt(tokens, i, place, session); end > 0 {
			if s != nil {
				r.surelyHas(s, session)
			}
			use(s, i, end)
			taken = end
		}
	}
}

// walk visits each subject of each entry up to the codex's moment. Secret entries come after all the open ones.
// If only some subjects are wanted, it passes over the entries that cannot concern them.
func (c *Codex) walk(visit func(*subject, sighting), only ...*subject) error {
	r := c.newReader()
	sessions := sessionFinder{starts: c.view.State.SessionStarts}
	var concerned []*subject
	roles, goneAt := make([]role, len(c.subjects)), make([]uint64, len(c.subjects))
	note := func(s *subject, as role) {
		if roles[s.number] == 0 {
			concerned = append(concerned, s)
		}
		roles[s.number] |= as
	}
	for _, x := range c.indexes {
		if err := c.view.Err(); err != nil {
			return err
		}
		r.turnTo(x)
		mayConcern := r.sieve(x, only)
		for i := range x.docs {
			d := &x.docs[i]
			place := c.placeOf(d)
			if place > c.then.Seq || only != nil && !mayConcern(i) {
				continue
			}
			session := sessions.of(place)
			tokens, refs := x.contents(i)
			for _, each := range refs {
				if s := r.parties[each.party]; s != nil {
					r.surelyHas(s, session)
					note(s, each.role)
				}
			}
			if d.is(nameless) {
				tokens = nil
			}
			r.names(tokens, place, session, func(s *subject, start, end int) {
				if s != nil {
					note(s, r.roleInWords(d, tokens, start, end))
				}
			})
			for _, s := range concerned {
				// The dead are still spoken of.
				if goneAt[s.number] != 0 && goneAt[s.number] < place {
					roles[s.number] &^= leading
				}
				if roles[s.number]&fated != 0 && s.Status != "" {
					goneAt[s.number] = place
				}
				visit(s, sighting{d, place, roles[s.number]})
				roles[s.number] = 0
			}
			concerned = concerned[:0]
		}
	}
	return nil
}

// A sessionFinder is quick for seqs that come in order. What came before the first session is of it.
type sessionFinder struct {
	starts []uint64
	last   int
}

func (f *sessionFinder) of(seq uint64) int {
	if f.last > 0 && seq < f.starts[f.last-1] || f.last < len(f.starts) && seq >= f.starts[f.last] {
		f.last, _ = slices.BinarySearch(f.starts, seq+1)
	}
	return max(f.last, 1)
}

func (r *reader) roleInWords(d *doc, tokens []token, start, end int) role {
	switch {
	case d.is(spokenByName) && start == 0:
		return named | acts
	case d.is(narrates) && tokens[start].has(opens) && !tokens[end-1].has(owns) && !english.OnlyTellsOf(r.wordAfter(tokens, end-1), r.wordAfter(tokens, end)):
		return named | leading
	}
	return named
}

// A tally sums up a subject's sightings.
type tally struct {
	count int
	// first and last are when it was there. Failing that, they are when the story spoke of it, and isSeen is not set.
	first, last sighting
	isSeen      bool
	// command is that of the last sighting, so that one roll is one mention.
	command uint64
}

func (t *tally) add(who *subject, s sighting) {
	if s.first != t.command {
		t.count, t.command = t.count+1, s.first
	}
	shows := s.shows(who)
	switch {
	case !s.is(inStory), t.isSeen && !shows:
	case t.first.doc == nil, shows && !t.isSeen:
		t.first, t.last, t.isSeen = s, s, shows
	case inReadingOrder(s, t.first) < 0:
		t.first = s
	case inReadingOrder(s, t.last) > 0:
		t.last = s
	}
}
