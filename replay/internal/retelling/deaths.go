package retelling

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
)

// A death is where a text says that someone died.
type death struct {
	// victim is nil for one who is killed and is nobody in the cast.
	victim *Person
	// at is the place of the word that says so.
	at int
}

var (
	// dying verbs follow the victim, killing ones come before unless they are passive, and some do either.
	dying   = setOf("died dies perished perishes expired succumbed")
	killing = setOf(`killed kills killing slew slays slain slaying murdered murders beheaded beheads decapitated executed slaughtered butchered strangled
		assassinated hanged`)
	either = setOf("drowned drowns suffocated")
	// lifeless words describe the dead, and remains belong to them.
	lifeless = setOf("dead lifeless")
	remains  = setOf("corpse corpses carcass death grave funeral")
	linking  = setOf("lay lies lying fell falls dropped drops collapsed slumped toppled sank crumpled stone down back over both all left struck found")
	// hedges make what follows them in a clause something that did not happen.
	hedges = setOf(`nearly almost if unless whether lest half thought believed feared supposed pretended pretending played playing seemed looked wished wanted
		rather presumed good instead without risk risked risking plotted meant promised sought demanded wishing`)
	// unharmed words come before "to death" when nobody dies.
	unharmed = setOf("frightened scared bored sick worried close near closer sentenced condemned")
	// unalive are what is killed only in a manner of speaking.
	unalive = setOf(`time hour hours light lights lamp lantern torch fire flame engine battery motor radio signal conversation mood hope silence pain sound
		noise it story power joke laughter appetite smell taste`)
	// fatal has what may not be done to each of someone's parts: "slit his throat".
	fatal = map[string]set{"throat": setOf("slit cut"), "neck": setOf("broke snapped"), "life": setOf("ended took claimed"), "head": setOf("off severed")}
	// passing are phrases for dying, with "_" for his, her or their.
	passing = []string{
		"breathed _ last", "bled out", "stopped breathing", "lost _ life", "gave _ life", "met _ end", "met _ death", "did not survive", "never rose again",
		"passed away", "to _ death", "to death", "drew _ last breath", "took _ last breath", "never woke", "did not live", "with _ life",
		"never got up", "never moved again", "did not rise again", "took _ own life", "gave up the ghost", "breathed no more",
	}
)

// A reading follows one text's words, to find who is said to do what.
type reading []token

// clauseStart returns the place of the first word of the clause that has a word, going back only so far.
func (r reading) clauseStart(i int) int {
	const most = 12
	first := i
	for first > 0 && i-first < most && !r[first].pauses && (!conjunctions[r[first].word] || r[first].word == "as" || r[first].word == "that") {
		first--
	}
	return first
}

func (r reading) isHedged(i int) bool {
	return slices.ContainsFunc(r[r.clauseStart(i):i], func(t token) bool { return hedges[t.word] || modals[t.word] || negations[t.word] })
}

// referent returns whom the word at a place means, or nil. A pronoun means the last who was named and fits, but for one.
func (r reading) referent(i int, but *Person) *Person {
	const reach = 80
	if p := r[i].called(); p != nil {
		return p
	}
	if r[i].word == "them" {
		return r.onlyThey(i, but)
	}
	if !pronounsOf["he"][r[i].word] && !pronounsOf["she"][r[i].word] {
		return nil
	}
	// An owner is less in the reader's mind than anyone else in the same sentence.
	var owner *Person
	for j := i - 1; j >= max(i-reach, 0) && (owner == nil || r[j].sentence == r[j+1].sentence); j-- {
		p := r[j].called()
		if p == nil || p == but || r[j].quote != 0 || p.Size > 1 || !p.answersTo(r[i].word) {
			continue
		}
		if !r[j].owns {
			return p
		}
		owner = cmp.Or(owner, p)
	}
	return owner
}

// onlyThey returns whom "them" means, if the last who was named in its sentence goes by it.
func (r reading) onlyThey(i int, but *Person) *Person {
	for j := i - 1; j >= 0 && r[j].sentence == r[i].sentence && i-j < 15; j-- {
		if p := r[j].called(); p != nil && p != but && !r[j].owns {
			if p.Pronouns == "they" {
				return p
			}
			break
		}
	}
	return nil
}

// isSomebody reports whether the word is one for a person, in the cast or not.
func (t token) isSomebody() bool { return english.IsSomebody(t.word) && !isPersonal[t.word] }

// called is who, but takes a title or a calling for its one bearer too.
func (t token) called() *Person {
	if t.hint && len(t.people) == 1 && (titles[t.word] || t.people[0].isCalled(t.word)) {
		return t.people[0]
	}
	return t.who()
}

// sentenceSubject returns who last did something before a place in its sentence, or nil if that was a thing.
func (r reading) sentenceSubject(i int) *Person {
	const most = 40
	for j := i - 1; j >= 0 && i-j < most && r[j].sentence == r[i].sentence; j-- {
		if r[j].quote != 0 {
			continue
		}
		if p := r.referent(j, nil); p != nil && r.isSubject(j) {
			return p
		}
		if j > 0 && conjunctions[r[j-1].word] && !prepositions[r[j-1].word] && (determiners[r[j].word] || r[j].owns) {
			break
		}
	}
	return nil
}

// nameStart returns the place of the first word of a name, with its title and article.
func (r reading) nameStart(i int) int {
	const most = 6
	first := i
	for first > 0 && i-first < most && !r[first].pauses && (len(r[first-1].people) > 0 || r[first-1].word == "the" || isAdjective(r[first-1].word)) {
		first--
	}
	return first
}

// isSubject reports whether a name or pronoun begins its clause, or is plainly followed by its verb.
func (r reading) isSubject(i int) bool {
	if r[i].owns || r[i].word == "him" || r[i].word == "her" || r[i].word == "his" {
		return false
	}
	first := r.nameStart(i)
	if first == 0 || r[first].pauses || r[i].word == "he" || r[i].word == "she" {
		return true
	}
	before := r[first-1].word
	return conjunctions[before] || adverbs[before] || !prepositions[before] && !isDeed(before) && !r[i+1].pauses && isDeed(r[i+1].word)
}

// subjectOf returns who does the verb at a place, or nil.
func (r reading) subjectOf(i int) *Person {
	j := i
	for j > 0 && !r[j].pauses && (auxiliaries[r[j-1].word] || isAdverb(r[j-1].word) || linking[r[j-1].word]) {
		j--
	}
	switch {
	case j == 0 || r[j].opens:
		return nil
	case r[j-1].word == "who" && j > 1:
		return r.referent(j-2, nil)
	case r[j].pauses || r[j-1].word == "and" || r[j-1].word == "but":
		return r.sentenceSubject(j)
	case r[j-1].owns:
		return nil
	}
	return r.referent(j-1, nil)
}

// objectOf returns whom the verb at a place is done to. It reports whether it is done to anyone at all.
func (r reading) objectOf(i int) (_ *Person, isAnyone bool) {
	const most = 6
	for j := i + 1; j < len(r) && j <= i+most && !r[j].pauses; j++ {
		t := r[j]
		switch isLast := j+1 == len(r) || r[j+1].pauses || isSmall(r[j+1].word) || isAdverb(r[j+1].word) || linking[r[j+1].word] || lifeless[r[j+1].word]; {
		case unalive[t.word]:
			return nil, false
		case t.word == "him" || t.word == "them" || t.word == "her" && isLast:
			return r.referent(j, r.subjectOf(i)), true
		case !t.owns && t.word != "her" && t.word != "his" && r.referent(j, nil) != nil && (t.who() != nil || isLast):
			return r.referent(j, nil), true
		case t.word != "of" && (prepositions[t.word] || conjunctions[t.word] || isAdverb(t.word)):
			return nil, isAnyone
		}
		isAnyone = true
	}
	return nil, isAnyone
}

func (r reading) phraseAt(i int) string {
	for _, phrase := range passing {
		if phrase[0] != r[i].word[0] {
			continue
		}
		words := strings.Fields(phrase)
		if slices.EqualFunc(words, r[i:min(i+len(words), len(r))], func(word string, t token) bool {
			return word == t.word || word == "_" && (t.word == "his" || t.word == "her" || t.word == "their")
		}) {
			return phrase
		}
	}
	return ""
}

// deathAt reports whether the word at a place tells a death.
func (r reading) deathAt(i int) (victim *Person, tells bool) {
	word := r[i].word
	if word == "" {
		return nil, false
	}
	isPassive := slices.ContainsFunc(r[max(i-2, 0):i], func(t token) bool {
		return t.word == "was" || t.word == "were" || t.word == "been" || t.word == "is" || linking[t.word]
	})
	switch phrase := r.phraseAt(i); {
	case strings.HasPrefix(phrase, "to ") || strings.HasPrefix(phrase, "with "):
		// "Stung him to death" has its victim between, and "fell to his death" before.
		if i > 0 && r.referent(i-1, r.sentenceSubject(i)) != nil {
			victim = r.referent(i-1, r.sentenceSubject(i))
		} else if i > 0 && phrase == "to death" && r[i-1].isSomebody() {
			return nil, true
		} else if i > 0 && !unharmed[r[i-1].word] && (phrase[0] == 't' || r[i-1].word == "it" || r[i-1].word == "paid") {
			victim = r.sentenceSubject(i)
		}
	case phrase != "", dying[word]:
		victim = r.subjectOf(i)
		return victim, victim != nil || r.isOfTheLiving(i) && (r[i-1].isSomebody() || r[i-1].word == "them")
	case strings.HasSuffix(word, "ing") && !r[i].pauses:
		// "Bent on killing Vael" is only an aim.
	case killing[word] || either[word]:
		isPlain := strings.HasPrefix(word, "kill") || strings.HasPrefix(word, "sl") || strings.HasPrefix(word, "murder")
		if object, isAnyone := r.objectOf(i); isAnyone && !isPassive {
			return object, object != nil || isPlain
		} else if isPassive || either[word] || word == "slain" {
			victim = r.subjectOf(i)
			return victim, victim != nil || isPassive && isPlain || either[word] && r.isOfTheLiving(i)
		}
	case lifeless[word] && (i+1 == len(r) || r[i+1].pauses || isSmall(r[i+1].word)):
		if i > 0 && !r[i].pauses && (r[i-1].word == "him" || r[i-1].word == "her") {
			victim = r.referent(i-1, r.sentenceSubject(i))
		} else {
			victim = r.subjectOf(i)
		}
	case word == "finished" && r.isFinal(i):
		victim, _ = r.objectOf(i)
	case word == "among" && i+1 < len(r) && r.isAmongTheDead(i):
		victim = r.subjectOf(i)
	case lifeless[word] && i+3 < len(r) && strings.HasPrefix(r[i+1].word, "bod") && r[i+2].word == "of", remains[word] && word != "death" && word != "grave" && i+2 < len(r) && r[i+1].word == "of":
		return r.objectOf(i + slices.IndexFunc(r[i:], func(t token) bool { return t.word == "of" }))
	case lifeless[word] && i > 0 && r[i-1].owns:
		victim = r[i-1].called()
	case lifeless[word]:
		return r[i+1].who(), r[i+1].who() != nil || r[i+1].isSomebody() && r[i].word == "lifeless"
	case remains[word] && i > 0 && r[i-1].owns:
		victim = r[i-1].called()
	case remains[word] && i+2 < len(r) && r[i+1].word == "of":
		victim, _ = r.objectOf(i + 1)
	case i > 1 && !r[i].pauses && fatal[word][r[i-2].word] && (r[i-1].owns || r[i-1].word == "his" || r[i-1].word == "her"):
		victim = r.referent(i-1, r.sentenceSubject(i-1))
	case word == "life" && i+2 < len(r) && (r[i+1].word == "left" || r[i+1].word == "fled"):
		victim = r.referent(i+2, nil)
	case word == "life" && i+3 < len(r) && r[i+1].word == "out" && r[i+2].word == "of":
		victim = r.referent(i+3, nil)
	case word == "buried" && !isPassive:
		if victim, _ = r.objectOf(i); victim != nil && !victim.Proper {
			victim = nil
		}
	}
	return victim, victim != nil
}

// isOfTheLiving reports whether the verb at a place has a subject that may be people or beasts.
func (r reading) isOfTheLiving(i int) bool {
	for i > 0 && auxiliaries[r[i-1].word] {
		i--
	}
	isHeard := i+1 < len(r) && r[i+1].word == "out"
	return i > 0 && !r[i].pauses && !isHeard && !unalive[r[i-1].word] && (r[i-1].isSomebody() || r[i-1].word == "them" || english.IsPlural(r[i-1].word))
}

// isFinal spots "finished him off" and "finished him for good".
func (r reading) isFinal(i int) bool {
	return slices.ContainsFunc(r[i+1:min(i+5, len(r))], func(t token) bool { return t.word == "off" || t.word == "good" })
}

// isAmongTheDead spots "Juno was among the fallen", and "among them" just after a death.
func (r reading) isAmongTheDead(i int) bool {
	const reach = 10
	if r[i+1].word == "them" {
		return slices.ContainsFunc(r[max(i-reach, 0):i], func(t token) bool {
			return dying[t.word] || lifeless[t.word] || t.word == "killed" || t.word == "slain"
		})
	}
	return i+2 < len(r) && (lifeless[r[i+2].word] || r[i+2].word == "fallen" || r[i+2].word == "slain")
}

// deaths returns those that a text tells outside its speeches.
func (r reading) deaths() (found []death) {
	for i, t := range r {
		if t.quote != 0 {
			continue
		}
		if victim, tells := r.deathAt(i); tells && !r.isHedged(i) {
			found = append(found, death{victim, i})
		}
	}
	return found
}

var (
	// still are verbs that the dead can be the subject of.
	still = setOf(`lay lies lying fell falls sank sinks hung hangs remained remains stayed stays looked looks seemed seems floated floats rested rests
		slumped crumpled collapsed dropped burned smelled melted vanished disappeared stared cooled deserved used belonged stopped weighed`)
	lying = setOf("lying dying missing bleeding swinging dangling sprawling")
	// lasting deeds may have been done before a death, or are done beside a body.
	lasting = setOf("left made dealt built wrote owned dropped carried wounded marked knelt stood sat waited wept passed walked paused haunted troubled")
	// recollecting words make a sentence one about the past, or about what is not so.
	recollecting = setOf("had remembered remembering recalled remember memory once ghost spirit shade dream dreamed imagined would earlier")
)

// acts reports whether the name at a place is that of someone who does something.
func (r reading) acts(i int) bool {
	const reach = 12
	if r[i].owns || r[i].quote != 0 || slices.ContainsFunc(r[max(i-reach, 0):i], func(t token) bool { return t.sentence == r[i].sentence && recollecting[t.word] }) {
		return false
	}
	// "With Lucan arguing loudest" has no finite verb.
	if first := r.nameStart(i); r.isAgent(i) || first > 0 && r[first-1].word == "with" && i+1 < len(r) && !r[i+1].pauses && strings.HasSuffix(r[i+1].word, "ing") && !still.holds(r[i+1].word) && !lying[r[i+1].word] {
		return true
	}
	if first := r.nameStart(i); first > 0 && !r[first].pauses {
		if before := r[first-1]; speechVerbs.holds(before.word) && first > 1 && r[first-2].quote != 0 {
			return true
		} else if prepositions[before.word] && !conjunctions[before.word] || isDeed(before.word) {
			return false
		}
	}
	// The verb comes after the rest of the name, any companions, and any adverbs.
	j := i + 1
	for j < len(r) && j < i+reach && !r[j].opens && (len(r[j].people) > 0 || isAdverb(r[j].word) || r[j].word == "the" && j == i+1 || r[j].word == "and" && j+1 < len(r) && len(r[j+1].people) > 0) {
		j++
	}
	if j < len(r) && r[j].pauses && !r[j].opens && r.isSubject(i) {
		// "Vael, still furious, sent" has an aside between.
		if aside := slices.IndexFunc(r[j+1:min(j+reach, len(r))], func(t token) bool { return t.pauses }); aside >= 0 && r[j].quote == 0 {
			verb := r[j+1+aside]
			return !verb.opens && isDeed(verb.word) && !still[verb.word] && !dying[verb.word]
		}
	}
	if j == len(r) || r[j].pauses || r[j-1].owns {
		return false
	}
	word := r[j].word
	if auxiliaries[word] && j+1 < len(r) && strings.HasSuffix(r[j+1].word, "ing") && !strings.HasSuffix(r[j+1].word, "thing") {
		return !still.holds(r[j+1].word) && r[j+1].word != "missing" && r[j+1].word != "dying"
	}
	_, dies := r.deathAt(j)
	isPresent := strings.HasSuffix(word, "s") && !isSmall(word) && dictionary().holds(word)
	return (isDeed(word) || isPresent) && !still[word] && (!dies || killing[word])
}

// isAgent spots the doer of a passive verb: "led there by a sullen Farid". What he left or made may outlast him.
func (r reading) isAgent(i int) bool {
	const reach = 8
	by := i - 1
	for by >= 0 && i-by <= 3 && r[by].word != "by" && !r[by+1].pauses && !prepositions[r[by].word] {
		by--
	}
	if by < 1 || r[by].word != "by" {
		return false
	}
	for j := by - 1; j >= 0 && by-j < reach && !r[j+1].pauses; j-- {
		if word := r[j].word; isDeed(word) {
			return !still[word] && !killing[word] && !lasting[word]
		}
	}
	return false
}

func isDeed(word string) bool {
	return irregularPasts[word] || len(word) > 4 && strings.HasSuffix(word, "ed")
}
