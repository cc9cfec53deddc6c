package retelling

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
)

// A reading is a text's words, with whom each means and whose clause it is in.
type reading []token

// at is the word at a place. Beyond either end it is an empty word that opens a sentence.
func (r reading) at(i int) *token {
	if i < 0 || i >= len(r) {
		return &nowhere
	}
	return &r[i]
}

var nowhere = token{opens: true, pauses: true, sentence: -1, subject: -1}

// before is the word before a place, or none if punctuation comes between. So too after.
func (r reading) before(i int) *token {
	if r.at(i).pauses {
		return &nowhere
	}
	return r.at(i - 1)
}

func (r reading) after(i int) *token {
	if r.at(i + 1).pauses {
		return &nowhere
	}
	return r.at(i + 1)
}

// readingOf reads a text whose first pronouns may mean someone in the one before.
func (ro *roll) readingOf(text string, before reading) reading {
	r := reading(ro.mark(tokensOf(text)))
	// waiting is someone whose verb has not come, as an aside follows them.
	subject, waiting := -1, -1
	for i := range r {
		t := &r[i]
		if t.sentence != r.at(i-1).sentence || t.quote != r.at(i-1).quote {
			subject, waiting = -1, -1
		}
		if t.isVerb = r.canBeVerb(i); t.isVerb {
			subject, waiting = r.subjectOf(i, subject, waiting)
		}
		t.subject = subject
		if t.means = ro.meaning(r, i); t.means == nil && t.quote == 0 {
			t.means = r.antecedent(i, before)
		}
		if t.word == "whose" {
			t.means, t.isSomeone = r.at(i-1).means, r.at(i-1).isSomeone
			continue
		}
		t.isSomeone = t.means != nil || anyone[t.word] || amounts[t.word] || ro.isLiving(t.word)
		if waiting < 0 && r.at(i+1).pauses && !t.owns && t.isSomeone && r.opensClause(r.phraseStart(i)) {
			waiting = i
		}
	}
	return r
}

// meaning returns whom a name or a calling stands for, or nil.
func (ro *roll) meaning(r reading, i int) *Person {
	t := r[i]
	if p := t.who(); p != nil {
		return p
	}
	if called := ro.callings[t.word]; len(called) == 1 && (t.isCapitalised() && !r.after(i).isCapitalised() && !t.opens || r.at(r.phraseStart(i)).word == "the") {
		return called[0]
	}
	if len(t.people) > 0 || !t.isCapitalised() || isSmall(t.word) || t.opens && ro.strangers[t.word] == nil && english.IsEveryday(t.word) || titles[t.word] {
		return nil
	}
	if ro.strangers[t.word] == nil {
		ro.strangers[t.word] = &Person{BriefPerson: BriefPerson{Name: t.text}, Proper: true, isStranger: true}
	}
	return ro.strangers[t.word]
}

// antecedent returns whom a pronoun means: of those who fit it in the last sentence that has any, a subject before others, and an owner last.
func (r reading) antecedent(i int, before reading) (best *Person) {
	const reach = 60
	word := r[i].word
	isSingle := pronounsOf["he"][word] || pronounsOf["she"][word]
	if !isSingle && word != "them" && word != "it" {
		return nil
	}
	// "Sarn struck her" is not Sarn.
	doer := &nowhere
	if word != "he" && word != "she" && !r.isOwner(i) {
		doer = r.at(r[i].subject)
	}
	if r[i].sentence > 0 {
		before = nil
	}
	rank, sentence := 0, r[i].sentence
	for back := 1; back <= min(reach, i+len(before)); back++ {
		text, j := r, i-back
		if j < 0 {
			text, j = before, j+len(before)
		}
		t := &text[j]
		if t.sentence != sentence && (rank > 0 || !isSingle) {
			break
		}
		if sentence = t.sentence; t.quote != 0 || t == doer || !t.isSomeone || t.means != nil && t.means == doer.means {
			continue
		}
		const owner, other, subject = 1, 2, 3
		own := other
		if text.isOwner(j) {
			own = owner
		} else if text.at(j+1).subject == j || text.at(j+2).subject == j || text.at(j+3).subject == j {
			own = subject
		}
		var fits bool
		switch p := t.means; {
		case own <= rank:
		case isPersonal[t.word]:
			fits = isSingle && pronounsOf["he"][t.word] == pronounsOf["he"][word]
		case p == nil || p.isStranger:
			// Someone of whom the cast says nothing may be anyone's "he".
			fits = isSingle && own == subject && !isSmall(t.word) && !amounts[t.word] && !strings.HasSuffix(t.word, "s") && t.root == t.word
		default:
			fits = p.answersTo(word) && (isSingle && p.Size <= 1 || !isSingle && p.Pronouns != "")
		}
		if fits {
			best, rank = t.means, own
		}
	}
	return best
}

// isOwner spots "Odo's" and "his", and tells "her sword" from "struck her down".
func (r reading) isOwner(i int) bool {
	t := r.at(i)
	if t.word == "her" {
		next := r.after(i).word
		return next != "" && !isSmall(next) && !isAdverb(next) && next != "dead" && next != "lifeless"
	}
	return t.owns || possessives[t.word] || t.word == "whose"
}

var anyone = setOf("he she him her they them someone somebody everyone everybody both all another others")

func (r reading) isSomeone(i int) bool { return r.at(i).isSomeone }

// isLiving remembers its answers, which are slow to find.
func (ro *roll) isLiving(noun string) bool {
	is, known := ro.living[noun]
	if !known {
		is = isLiving(noun)
		ro.living[noun] = is
	}
	return is
}

func (r reading) canBeVerb(i int) bool {
	t, before := r[i], r.before(i)
	if auxiliaries[t.word] || modals[t.word] || negations[t.word] && strings.HasSuffix(t.word, "nt") {
		return true
	}
	isNoun := t.isJoined && !prefixes[before.word] || before.owns || before.word == "the" || before.word == "a" || before.word == "an" || before.word != "her" && possessives[before.word] || prepositions[before.word] && before.word != "before" && before.word != "after"
	return !isNoun && !t.isCapitalised() && (isPast(t.word) || english.IsFinite(t.word) && (before.means != nil || before.word == "he" || before.word == "she" || before.word == "and"))
}

// prefixes make a verb of a verb, as in "half-carried". "White-haired" is none.
var prefixes = setOf("re half")

// subjectOf returns the place of a verb's subject, given that of the verb before it.
func (r reading) subjectOf(i, last, waiting int) (subject, stillWaiting int) {
	const most = 5
	j := i
	for before := r.before(j); i-j < most && !before.isVerb && (isAdverb(before.word) || before.word == "not" || before.word == "never" || (before.word == "all" || before.word == "both") && r.before(j-1).word != ""); before = r.before(j) {
		j--
	}
	switch before := r.before(j); {
	case r[j].pauses && waiting >= 0:
		return waiting, -1
	case r[j].pauses, before.isVerb, before.word == "and", before.word == "but", before.word == "or":
		return last, waiting
	case before.word == "who" || before.word == "that" || before.word == "which":
		return j - 2, waiting
	case last >= 0 && !r.isSomeone(j-1) && !r.opensClause(r.phraseStart(j-1)) && r.at(r.phraseStart(j-1)-1).isVerb:
		// "Had his wrist broken" has no new subject.
		return last, waiting
	}
	// "The men at the pumps" are men, but "two of the dogs" are dogs.
	first := r.phraseStart(j - 1)
	if link := r.before(first).word; prepositions[link] && !conjunctions[link] && link != "of" && !r.before(first-1).isVerb && r.before(first-1).word != "" && !isSmall(r.before(first-1).word) && r.opensClause(r.phraseStart(first-2)) {
		return first - 2, waiting
	}
	return j - 1, waiting
}

// phraseStart returns the place of the first word of a noun phrase or a name, given its last.
func (r reading) phraseStart(i int) int {
	const most = 4
	isName := r.at(i).isCapitalised() || pronouns[r.at(i).word]
	first := i
	for ; i-first < most; first-- {
		before := r.before(first)
		switch {
		case pronouns[r.at(i).word]:
			return first
		case determiners[before.word] && before.word != "that":
			return first - 1
		case before.word == "" || isSmall(before.word) || before.isVerb:
			return first
		case isName && !isAdjective(before.word) && len(before.people) == 0 && !titles[before.word] && before.word != "poor":
			return first
		}
	}
	return first
}

func (r reading) opensClause(i int) bool {
	before := r.before(i).word
	return before == "" || conjunctions[before] || adverbs[before]
}

// phraseEnd returns the place of the last word of the noun phrase that begins at a place, or -1. That of "two of the guards" is "guards".
func (r reading) phraseEnd(i int) int {
	const most = 7
	end := -1
	for j := i; j < min(i+most, len(r)) && (j == i || !r[j].pauses); j++ {
		t := r[j]
		switch {
		case t.word == "of" && end >= 0 && (numbers[r[end].word] || determiners[r[end].word]):
		case r.isOwner(j):
			end = -1
		case pronouns[t.word] || t.word == "her" || t.who() != nil && !r.after(j).isCapitalised() && !r.after(j).owns:
			return j
		case determiners[t.word] && (j == i || r[j-1].word == "of" || r[j-1].word == "all"):
			end = j
		case isSmall(t.word) || end >= 0 && (t.isVerb || isAdverb(t.word) || r.isSomeone(end) && !determiners[r[end].word] && !amounts[r[end].word] && !r.isSomeone(j)):
			return end
		default:
			end = j
		}
	}
	return end
}

// subjects returns the places of all who do the verb at a place: both of "Wick and Gorse ran".
func (r reading) subjects(verb int) []int {
	const most = 6
	last := r[verb].subject
	if last < 0 {
		return nil
	}
	all := []int{last}
	for first := r.phraseStart(last); r.before(first).word == "and" && len(all) == 1 && !r[first-1].pauses || len(all) > 1 && len(all) < most && r[first].pauses && !r[first].opens; {
		other := first - 1
		if len(all) == 1 {
			other--
		}
		if first = r.phraseStart(other); !r.isSomeone(other) || !r.opensClause(first) {
			break
		}
		all = append(all, other)
	}
	return all
}

// clause returns the words that lead up to a place in its clause, going back only so far.
func (r reading) clause(i int) reading {
	const most = 12
	first := i
	for first > 0 && i-first < most && !r[first].pauses && (!conjunctions[r[first].word] || r[first].word == "as" || r[first].word == "that" || r[first].word == "though" && r[first-1].word == "as") {
		first--
	}
	return r[first:i]
}

// sentenceAt returns where the sentence that has a word begins and ends, going only so far each way.
func (r reading) sentenceAt(i, reach int) (from, to int) {
	for from = i; i-from < reach && r.at(from-1).sentence == r[i].sentence; {
		from--
	}
	for to = i + 1; to-i <= reach && r.at(to).sentence == r[i].sentence; {
		to++
	}
	return from, to
}

func (r reading) has(words set) bool {
	return slices.ContainsFunc(r, func(t token) bool { return words[t.word] })
}

// hedges make what follows them in a clause something that did not happen.
var hedges = verbsOf(`nearly almost if unless whether lest half though like thought believed feared supposed expected expecting pretended pretending played playing seemed
	looked wished wishing wanted rather presumed good instead risk risked risking plotted meant promised sought demanded imagined dreamed fear fearing threatened
	sure certain avoided escaped cheated save saved spared`)

func (r reading) isHedged(i int) bool {
	clause := r.clause(i)
	if len(clause) > 0 && clause[0].word == "though" {
		clause = clause[1:]
	}
	isAllBut := r.before(i).word == "but" && r.before(i-1).word == "all"
	return isAllBut || r.before(i).word == "near" || clause.has(hedges) || clause.has(modals) || clause.has(negations) || r.before(i).word == "to" && r[i].word != "death"
}
