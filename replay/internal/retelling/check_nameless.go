package retelling

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
)

var (
	fallen = setOf("dead slain murdered killed lifeless beheaded strangled")
	undead = setOf("undead zombie skeleton ghoul wight mummy ghost revenant vampire necromancer")
	// vaguest nouns fit too many to stand for one who died.
	vaguest = setOf("man woman boy girl child person fellow")
	// bearing verbs tell how a body falls or is found.
	bearing = verbsOf("wore held clutched bore gripped blocked filled littered covered proved showed sprawled leaned faced rolled tumbled slid swung stank bobbed crashed pitched landed washed twitched gave")
	counts  = strings.Fields("one two three four five six seven eight nine ten eleven twelve")
)

// isCalledDead spots the noun of "the slain guard", "the guard, dead", "the guard she had killed" and "the corpse".
func (r reading) isCalledDead(i int) bool {
	t, next := r[i], r.at(i+1)
	isDescribed := fallen[r.before(i).word] && determiners[r.before(i-1).word] || next.word == "dead" && !next.opens && r.at(i+2).pauses ||
		r.after(i).isSomeone && r.after(i+1).word == "had" && fallen[r.after(i+2).word]
	return (t.means == nil || !t.means.Proper) && !t.owns && t.quote == 0 && !isSmall(t.word) && (t.isSomeone && isDescribed || t.word == "corpse" || t.word == "corpses")
}

// actsAt reports whether the noun at a place does what a body cannot.
func (r reading) actsAt(noun int) bool {
	const reach = 10
	from, to := r.sentenceAt(noun, reach)
	r, noun = slices.Clone(r[from:to]), noun-from
	// doers knows only those whom a word means, so a copy is lent a person, and the verb that follows "she had killed".
	r[noun].means = &Person{}
	isRelative := r.after(noun+1).word == "had" && r.opensClause(r.phraseStart(noun))
	for j := range r {
		if r[j].subject -= from; isRelative && j > noun+3 && r[j].isVerb && !r[j].pauses && !r[noun+3:j].has(conjunctions) {
			r[j].subject, r[noun+2].word = noun, ""
		}
	}
	for j, t := range r {
		if (lively[t.word] || !lasting[t.word] && !bearing[t.word]) && slices.Contains(r.doers(j), noun) {
			return true
		}
	}
	return false
}

// namelessChecker finds deeds of the dead who have no name, unless the game's dead may walk.
func (c *checker) namelessChecker() func(int) {
	// diedAt has the beat in which narration leaves "the clerk" dead, or -1 if the noun may be another's too.
	diedAt, mayWalk := map[string]int{}, false
	for at, r := range c.beats {
		deaths := r.deaths()
		for i, t := range r {
			isShorthandDeed := t.word == "dead" && lively[r.after(i+1).word+"s"]
			mayWalk = mayWalk || undead.holds(t.word) || isShorthandDeed || r.isCalledDead(i) && r.actsAt(i)
			if _, isKnown := diedAt[stem(t.word)]; isKnown || t.isSomeone && (english.IsPlural(t.word) || vaguest[t.word] || anyone[t.word] || amounts[t.word]) {
				diedAt[stem(t.word)] = -1
			} else if t.isSomeone && t.means == nil && (r.isCalledDead(i) || slices.ContainsFunc(deaths, func(d death) bool { return d.victim == i })) {
				diedAt[stem(t.word)] = at
			}
		}
	}
	return func(i int) {
		r, cited := c.drafted[i], c.Paragraphs[i].cited
		for j, t := range r {
			at, died := diedAt[stem(t.word)]
			// "The other clerk" is not the one who died.
			died = died && at >= 0 && len(cited) > 0 && at < cited[0] && t.means == nil && !english.IsPlural(t.word) && r[r.phraseStart(j)].word == "the" &&
				(r.before(j).word == "the" || c.beats[at].has(set{r.before(j).word: true}))
			if (died || !mayWalk && r.isCalledDead(j)) && r.actsAt(j) {
				c.find("dead_acting", i, "", "One who is dead does something: “%s”.", c.sentence(i, j))
				return
			}
		}
	}
}

// checkCount finds more killed than have been so far in the scene. The table's own words for a death leave the number open.
func (c *checker) checkCount(i int, toll toll, last int) {
	killed, r := 0, c.drafted[i]
	isCounted := slices.ContainsFunc(c.Paragraphs[i].cited, func(at int) bool { return len(c.Beats[at].Dead) > 0 })
	for at := last; isCounted && at >= 0 && c.Beats[at].Scene == c.Beats[last].Scene; at-- {
		killed, isCounted = killed+len(c.Beats[at].Dead), toll.gravity[at] == 0 || c.Beats[at].Words == ""
	}
	for _, d := range r.deaths() {
		// The number leads "two of them", "three guards" and "three corpses".
		from, to := r.phraseStart(d.victim), d.victim
		if d.victim < 0 {
			from, to = d.at-1, d.at
		} else if r.before(from).word == "of" {
			from, to = from-2, from-2
		}
		n := 1 + slices.IndexFunc(counts, func(count string) bool { return r[max(from, 0) : max(to, 0)+1].has(set{count: true}) })
		if isCounted && n > killed && !r.clause(d.at).has(lookingBack) {
			c.find("false_death", i, "", "It has %d killed, and the journal %d: “%s”.", n, killed, c.sentence(i, d.at))
			return
		}
	}
}
