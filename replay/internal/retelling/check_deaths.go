package retelling

import (
	"slices"
	"sort"
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
)

// A life is when, in one session, someone died or came back.
type life []turn

type turn struct {
	beat int
	dead bool
}

// lastBy returns the last turn at or before a beat.
func (l life) lastBy(beat int) turn {
	if after := sort.Search(len(l), func(i int) bool { return l[i].beat > beat }); after > 0 {
		return l[after-1]
	}
	return turn{}
}

// A toll is what a session's beats hold of death.
type toll struct {
	// lives has those of all who were ever wholly dead, and bereft everyone of whom even one died.
	lives  map[*Person]life
	bereft map[*Person]bool
	// gravity has each beat's, and mourned the stems of the words of those that speak of death.
	gravity []gravity
	mourned set
	// firstGrave is the first such beat, or -1 if someone was dead already.
	firstGrave int
	// walks has, for each beat, those who act in it though they are dead.
	walks [][]*Person
	// lost has the keys of each beat that says that something is gone.
	lost [][]string
}

// A gravity is how much of death a beat has, outside any speech.
type gravity int

const (
	// A mournful beat speaks of death, or has that of someone with a name.
	mournful gravity = iota + 1
	// A bloody one has the death of others, whom a writer may call anything.
	bloody
)

var (
	// mortal words say in the table's shorthand that someone died, and morbid ones that someone is dead.
	mortal = setOf("die dies died dead rip kill kills killed slain slays slew perishes perished drowns drowned murdered hanged executed beheaded")
	morbid = setOf(`dying death deaths lifeless corpse corpses carcass body bodies grave graves funeral bury buried burial pyre murder tomb crypt coffin
		ghost ghosts undead zombie zombies skeleton skeletons ghoul ghouls wight wights mummy widow`)
	losses = setOf("gone lost overboard swept")
)

// speaksOf reports whether a text has one of some words, and does not deny or doubt it.
func (r reading) speaksOf(words set) bool {
	for i, t := range r {
		// "Lost 7" counts the dead, and "d. in the workhouse" is a register's word.
		isToll := t.text == "d" || t.word == "lost" && (amounts[r.after(i).word] || strings.ContainsAny(r.after(i).word, "123456789")) && !r.after(i+1).isCapitalised()
		if (words[t.word] || isToll) && !r.isHedged(i) {
			return true
		}
	}
	return false
}

func (c *checker) toll() toll {
	t := toll{
		lives: map[*Person]life{}, bereft: map[*Person]bool{}, mourned: set{}, firstGrave: len(c.Beats),
		gravity: make([]gravity, len(c.Beats)), walks: make([][]*Person, len(c.Beats)), lost: make([][]string, len(c.Beats)),
	}
	for _, p := range c.Cast {
		about := reading(tokensOf(p.Name + ", " + p.Description))
		if p.WasDead {
			t.lives[p] = life{{-1, true}}
		}
		if t.bereft[p] = p.WasDead || about.speaksOf(mortal); t.bereft[p] || about.speaksOf(morbid) {
			t.firstGrave = -1
		}
	}
	killed, lastSeen, narrated := map[*Person]int{}, map[*Person]int{}, map[*Person]int{}
	for at, b := range c.Beats {
		r := c.beats[at]
		for _, p := range b.People {
			lastSeen[p] = at
		}
		for _, p := range b.Dead {
			if killed[p], t.bereft[p] = killed[p]+1, true; killed[p] == max(p.Size, 1) {
				t.lives[p] = append(t.lives[p], turn{at, true})
			}
		}
		if b.Speaker == nil && r.speaksOf(losses) {
			t.lost[at] = c.keys[at]
		}
		for _, p := range b.Returned {
			t.lives[p], killed[p] = append(t.lives[p], turn{at, false}), 0
		}
		// The table may tell a death in its own words, or have the dead walk.
		deaths := r.deaths()
		for _, d := range deaths {
			if p := r.at(d.victim).means; p != nil {
				if t.bereft[p] = true; len(b.People) == 0 && mortal[r[d.at].word] && p.Size <= 1 && narrated[p] == 0 {
					narrated[p] = at
				}
			}
		}
		for i := range r {
			for _, doer := range r.doers(i) {
				// "Aigul is khan now" is no deed of the late khan's.
				if p := r[doer].means; !slices.Contains(t.walks[at], p) && (p == nil || !p.Proper || !english.IsOffice(r[doer].word) || !t.lives[p].lastBy(at-1).dead) {
					t.walks[at], lastSeen[p] = append(t.walks[at], p), at
				}
			}
		}
		if len(b.Dead)+len(deaths) == 0 && !r.speaksOf(mortal) && !r.speaksOf(morbid) {
			continue
		}
		switch isNameless := func(p *Person) bool { return p == nil || !p.Proper || p.isStranger }; {
		case slices.ContainsFunc(b.Dead, isNameless), slices.ContainsFunc(deaths, func(d death) bool { return isNameless(r.at(d.victim).means) }),
			b.Speaker == nil && len(b.Dead)+len(deaths) == 0 && r.speaksOf(mortal):
			t.gravity[at] = bloody
		case b.Speaker == nil:
			t.gravity[at] = mournful
		}
		t.firstGrave = min(t.firstGrave, at)
		if len(b.Dead)+len(deaths) > 0 || r.speaksOf(mortal) {
			for _, word := range r {
				t.mourned[stem(word.word)] = true
			}
		}
		// Shorthand such as "rip Odo" has no grammar to go by.
		if named := meantIn(r); len(named) == 1 && len(b.People)+len(deaths) == 0 && r.speaksOf(mortal) {
			t.bereft[named[0]] = true
		}
	}
	// One whose death is only narrated is taken for dead unless a later beat has them do something.
	for p, at := range narrated {
		if t.lives[p] == nil && lastSeen[p] <= at {
			t.lives[p] = life{{at, true}}
		}
	}
	return t
}

// meantIn returns those whom a text means, each once, but for strangers if it has any of the cast.
func meantIn(r reading) (people []*Person) {
	if people = namedIn(r); len(people) > 0 {
		return people
	}
	for _, t := range r {
		if t.means != nil && len(people) < mostAlike && !slices.Contains(people, t.means) {
			people = append(people, t.means)
		}
	}
	return people
}

// deathChecker finds deaths that the journal does not hold, and deeds of those who have died.
func (c *checker) deathChecker() func(int) {
	toll := c.toll()
	first, last := c.within.from, c.within.from
	return func(i int) {
		// A paragraph that cites nothing is where the one before it ended.
		if cited := c.Paragraphs[i].cited; len(cited) > 0 {
			first, last = cited[0], cited[len(cited)-1]
		} else {
			first = last + 1
		}
		c.checkDeadActing(i, toll, c.checkDeaths(i, toll, last), first, last)
		c.checkCount(i, toll, last)
	}
}

// checkDeaths returns the sentence in which each death is first told.
func (c *checker) checkDeaths(i int, toll toll, last int) map[*Person]int {
	r, cited := c.drafted[i], c.Paragraphs[i].cited
	var grave gravity
	var dead []*Person
	// "Barge gone, both rowers too" leaves it to the writer to say that they drowned.
	lost := set{}
	for _, at := range cited {
		grave, dead = max(grave, toll.gravity[at]), append(dead, c.Beats[at].Dead...)
		for _, key := range toll.lost[at] {
			lost[key] = true
		}
	}
	toldIn, reported := map[*Person]int{}, -1
	for _, d := range r.deaths() {
		word, sentence := r.at(d.victim), r[d.at].sentence
		p, isPronoun := word.means, pronouns[word.word] || possessives[word.word]
		if p != nil && p.isStranger && isPronoun && !toll.bereft[p] {
			p = nil
		}
		if _, again := toldIn[p]; again || sentence == reported && p == nil {
			continue
		}
		switch {
		case p != nil && toll.bereft[p]:
			toldIn[p] = sentence
		case isPronoun && slices.ContainsFunc(dead, func(other *Person) bool { return other.answersTo(word.word) || other.Size > 1 || !other.Proper }):
		case p != nil && (grave < bloody || !p.isStranger && (!isPronoun || p.Hero)):
			toldIn[p], reported = sentence, sentence
			c.find("false_death", i, "", "The journal holds no death of %s: “%s”.", p.Name, c.sentence(i, d.at))
		case r.isBackstory(d), p == nil && lost[loose(stem(word.word))]:
		case grave == bloody, grave == mournful && (!r.isAnother(d.victim) || len(dead) == 0 && !isPronoun && r.clause(d.at).has(lookingBack)), toll.firstGrave <= last && r.mayRecall(d), !isSmall(word.word) && !amounts[word.word] && toll.mourned[stem(word.word)]:
		default:
			reported = sentence
			c.find("false_death", i, "", "Nobody dies in its beats: “%s”.", c.sentence(i, d.at))
		}
	}
	return toldIn
}

var lookingBack = setOf("had who that which where")

// isBackstory spots an earlier death that the beats may only imply: "he had murdered her", "her husband was dead".
func (r reading) isBackstory(d death) bool {
	victim := r.at(d.victim).word
	isKin := r.isOwner(r.phraseStart(d.victim)) || r.isOwner(r.phraseStart(d.victim)-1)
	return isPersonal[victim] && r.clause(d.at).has(lookingBack) || kin[victim] && isKin && (r.clause(d.at).has(lookingBack) || r[d.at].word == "dead")
}

var kin = setOf("husband wife father mother son daughter brother sister grandfather grandmother master mistress")

// isAnother reports whether a word brings in someone new, or several: "a constable", "two of them".
func (r reading) isAnother(i int) bool {
	word, article := r.at(i).word, r.at(r.phraseStart(i)).word
	return word == "them" || amounts[word] || amounts[article] || (article == "a" || article == "an") && !anybody[word] || r.before(r.phraseStart(i)).word == "of" || english.IsPlural(word)
}

// mayRecall reports whether the death of someone with no name may be one that was told before: "the corpse", "where their friend had died".
func (r reading) mayRecall(d death) bool {
	if d.victim < 0 {
		return morbid[r[d.at].word] || mortal[r[d.at].word]
	}
	if r.isOwner(d.victim) {
		return !possessives[r[d.victim].word] || r[d.at].word == "death"
	}
	article := r[r.phraseStart(d.victim)].word
	return !r.isAnother(d.victim) && article != "a" && article != "an" && (r.clause(d.at).has(lookingBack) || morbid[r[d.at].word])
}

func (c *checker) checkDeadActing(i int, toll toll, toldIn map[*Person]int, first, last int) {
	r, cited := c.drafted[i], c.Paragraphs[i].cited
	if !slices.ContainsFunc(r, func(t token) bool { return toll.lives[t.means].lastBy(last).dead }) {
		return
	}
	// Its own beats may have the dead do something, or give their calling to another.
	excused, typed := map[*Person]bool{}, set{}
	for _, at := range cited {
		for _, p := range slices.Concat(toll.walks[at], c.Beats[at].People) {
			excused[p] = excused[p] || toll.lives[p].lastBy(at-1).dead
		}
		for _, t := range c.typed[at] {
			typed[stem(t.word)] = true
		}
	}
	for j := range r {
		for _, doer := range r.doers(j) {
			t := r[doer]
			p := t.means
			end := toll.lives[p].lastBy(last)
			if !end.dead || excused[p] || (t.who() == nil && !t.isCapitalised() || english.IsOffice(t.word)) && !isSmall(t.word) && typed[stem(t.word)] {
				continue
			}
			if _, isTold := toldIn[p]; !isTold && end.beat >= first {
				toldIn[p] = c.sentenceAfter(i, end.beat)
			}
			if end.beat < first || r[j].sentence > toldIn[p] {
				excused[p] = true
				c.find("dead_acting", i, "", "By now %s had died: “%s”.", p.Name, c.sentence(i, j))
			}
		}
	}
}

// sentenceAfter returns the first of a paragraph's sentences that plainly tells what followed a beat, or one past them all.
func (c *checker) sentenceAfter(i, beat int) int {
	const telling = 2
	later := set{}
	for _, at := range slices.Backward(c.Paragraphs[i].cited) {
		for _, key := range c.keys[at] {
			later[key] = at > beat
		}
	}
	r, found := c.drafted[i], 0
	for j, t := range r {
		if t.sentence != r.at(j-1).sentence {
			found = 0
		}
		if later[loose(stem(t.word))] {
			if found++; found == telling {
				return t.sentence
			}
		}
	}
	return len(r)
}

// sentence returns the words around one, as far as they are in its sentence.
func (c *checker) sentence(paragraph, at int) string {
	const reach = 10
	from, to := c.drafted[paragraph].sentenceAt(at, reach)
	return c.passage(paragraph, c.drafted[paragraph][from:to])
}
