package retelling

import (
	"slices"
	"sort"
)

// A life is when, in one session, someone died or came back.
type life []turn

type turn struct {
	beat int
	dead bool
}

// lives returns those of all who were ever wholly dead, and marks everyone of whom even one died.
func (s *Session) lives() (lives map[*Person]life, bereft map[*Person]bool) {
	lives, bereft = map[*Person]life{}, map[*Person]bool{}
	for _, p := range s.Cast {
		if p.WasDead {
			lives[p], bereft[p] = life{{-1, true}}, true
		}
	}
	killed := map[*Person]int{}
	for at, b := range s.Beats {
		for _, p := range b.Dead {
			if killed[p], bereft[p] = killed[p]+1, true; killed[p] == max(p.Size, 1) {
				lives[p] = append(lives[p], turn{at, true})
			}
		}
		for _, p := range b.Returned {
			lives[p], killed[p] = append(lives[p], turn{at, false}), 0
		}
	}
	return lives, bereft
}

// lastBy returns the last turn at or before a beat.
func (l life) lastBy(beat int) turn {
	if after := sort.Search(len(l), func(i int) bool { return l[i].beat > beat }); after > 0 {
		return l[after-1]
	}
	return turn{}
}

func speaksOfDeath(t token) bool {
	return dying[t.word] || killing[t.word] || either[t.word] || lifeless[t.word] || remains[t.word] || t.word == "dying" || t.word == "buried" || t.word == "body"
}

// deathChecker finds deaths that the journal does not hold, and deeds of those who have died.
func (c *checker) deathChecker() func(int) {
	lives, bereft := c.lives()
	// The table may tell a death in its own words, or have the dead walk.
	isGrave, walks := make([]bool, len(c.Beats)), make([][]*Person, len(c.Beats))
	for at, b := range c.Beats {
		for _, d := range reading(c.beats[at]).deaths() {
			bereft[d.victim] = true
		}
		isGrave[at] = b.Speaker == nil && slices.ContainsFunc(c.beats[at], speaksOfDeath) || len(b.Dead) > 0
		// Shorthand such as "rip Odo" has no grammar to go by.
		if named := namedIn(c.typed[at]); len(named) == 1 && len(b.People) == 0 && slices.ContainsFunc(c.typed[at], func(t token) bool {
			return dying[t.word] || t.word == "dead" || t.word == "rip" || t.word == "killed"
		}) {
			bereft[named[0]] = true
		}
		for i, t := range c.beats[at] {
			if p := t.who(); p != nil && lives[p].lastBy(at).dead && reading(c.beats[at]).acts(i) && !slices.Contains(walks[at], p) {
				walks[at] = append(walks[at], p)
			}
		}
	}
	first, last := c.within.from, c.within.from
	return func(i int) {
		// A paragraph that cites nothing is where the one before it ended.
		cited, r := c.Paragraphs[i].cited, reading(c.drafted[i])
		if first = last + 1; len(cited) > 0 {
			first, last = cited[0], cited[len(cited)-1]
		}
		toldAt, excused := map[*Person]int{}, map[*Person]bool{}
		for _, at := range cited {
			for _, p := range walks[at] {
				excused[p] = true
			}
			for _, p := range c.Beats[at].People {
				excused[p] = excused[p] || lives[p].lastBy(at-1).dead
			}
		}
		hasDeath := slices.ContainsFunc(cited, func(at int) bool { return isGrave[at] })
		for _, d := range r.deaths() {
			if _, again := toldAt[d.victim]; again {
				continue
			}
			toldAt[d.victim] = r[d.at].sentence
			switch {
			case d.victim == nil && !hasDeath:
				c.find("false_death", i, "", "Nobody dies in its beats: “%s”.", c.sentence(i, d.at))
			case d.victim != nil && !bereft[d.victim] && !c.mayMeanAnother(r, d, cited):
				c.find("false_death", i, "", "The journal holds no death of %s: “%s”.", d.victim.Name, c.sentence(i, d.at))
			}
		}
		for j, t := range r {
			p := t.called()
			if p == nil || excused[p] || !lives[p].lastBy(last).dead {
				continue
			}
			sentence, isTold := toldAt[p]
			if (lives[p].lastBy(last).beat < first || isTold && t.sentence > sentence) && r.acts(j) {
				excused[p] = true
				c.find("dead_acting", i, "", "%s is dead by now: “%s”.", p.Name, c.sentence(i, j))
			}
		}
	}
}

// mayMeanAnother reports whether a death is told of a pronoun, in a paragraph whose beats have a death that it could be.
func (c *checker) mayMeanAnother(r reading, d death, cited []int) bool {
	const near = 3
	around := r[max(d.at-near, 0):min(d.at+near+1, len(r))]
	if slices.ContainsFunc(around, func(t token) bool { return t.called() == d.victim && t.sentence == r[d.at].sentence }) {
		return false
	}
	var dead []*Person
	for _, at := range cited {
		dead = append(dead, c.Beats[at].Dead...)
	}
	return slices.ContainsFunc(dead, func(p *Person) bool {
		return !slices.ContainsFunc(around, func(t token) bool { return (isPersonal[t.word] || t.word == "them") && !p.answersTo(t.word) })
	})
}

// sentence returns the words around one, as far as they are in its sentence.
func (c *checker) sentence(paragraph, at int) string {
	const reach = 10
	tokens := c.drafted[paragraph]
	return c.passage(paragraph, slices.DeleteFunc(slices.Clone(tokens[max(at-reach, 0):min(at+reach+1, len(tokens))]), func(t token) bool { return t.sentence != tokens[at].sentence }))
}
