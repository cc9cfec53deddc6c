package retelling

import (
	"slices"

	"github.com/skald-journal/skald/replay/internal/english"
)

var (
	// still are verbs that the dead can be the subject of.
	still = verbsOf(`died lay lying fell sank hung remained stayed looked seemed floated rested slumped crumpled collapsed dropped burned smelled melted vanished
		disappeared stared cooled deserved used belonged stopped weighed slept drifted bled stiffened toppled missed haunted became cost mattered trailed dangled
		loved liked hated knew wanted meant owned owed taught believed lived grew troubled dying missing bleeding swinging dangling sprawling hanging floating burning cooling
		staring resting sleeping growing rotting drifting being sinking falling`)
	// lively are verbs that nobody would use of the dead, in any clause.
	lively = verbsOf(`laughed grinned smiled nodded winked waved shrugged cheered clapped sang danced chuckled frowned spat saluted bowed winced flinched coughed groaned yawned blinked kissed
		hugged embraced beckoned pointed handed helped joined followed walked ran strode climbed leapt jumped stood sat rose got scrambled staggered woke
		raised lifted picked drank ate poured shook thanked greeted agreed waited
		laughing grinning smiling nodding waving cheering singing dancing walking running climbing standing sitting waiting drinking eating leading holding scowling shouting
		carrying arguing talking whistling leaning counting humming cursing grumbling complaining`)
	// poses may be those of a body: "he lay there, smiling".
	poses = setOf("smiling grinning sitting leaning holding waiting")
	// lasting deeds may have been done before a death, or are done beside a body.
	lasting = setOf(`left made dealt built wrote written owned dropped carried wounded marked knelt stood sat waited wept passed walked paused haunted troubled
		taught given told killed slain murdered worn drawn set lit started begun chosen laid`)
	// recollecting words make a sentence one about the past, or about what is not so.
	recollecting = setOf("remembered remembering recalled remember memory ghost spirit shade dream dreamed imagined would earlier mind if thought pictured expected ago")
	// formerly does that for a clause.
	formerly = setOf("had once always")
	// vague verbs are said of the dead at a burial: "went into the ground".
	vague  = verbsOf("went came got left took made kept travelled slid slipped rolled")
	burial = setOf("grave ground earth pyre coffin bier cart widow shroud sea flames cairn sack barrel urn box corpse churchyard graveyard tomb")
	// signs are deeds without a verb of their own, or done with a part of the body.
	signs = phrasebookOf(`
		nod|wink|shout|wave|signal|grin|laugh|cheer|shove|push|help|blow from X; X's help|urging|signal|nod $; shook hands with X; argued|danced|chatted|talked|drank|haggled|joked|dined|quarrelled with X
		shared|split .. with X
		fell into step; hung back; trailed after|behind; dropped|sank to one knee; had the last word; X's hand|hands|eyes went
		X's hand|hands|arm|arms|fist|fingers|eyes|voice|sword|blade|knife|dagger|axe|arrow|spear|boot ` +
		`opened|caught|seized|gripped|grabbed|reached|shot|called|answered|boomed|cut|struck|took|found|flashed|swung|pulled|tightened|came|rang|bit`)
	// inverted verbs may have their subject after them: "by the door stood Odo".
	inverted = verbsOf("stood sat came walked strode rode stepped ran waited went marched limped")
	// allowing verbs take another's deed in its bare form: "let Odo drive".
	allowing = verbsOf("let made watched saw heard helped")
	// bidding verbs take it after "to", and are done to the living.
	bidding = verbsOf("sent asked told ordered begged handed passed gave tossed threw offered turned")
	// bodily are the parts that act for their owner.
	bodily      = setOf("hand hands arm arms fist fingers head voice")
	whereabouts = setOf("alive back waiting beside among first next glad delighted furious angry hungry thirsty drunk awake")
)

// doers returns the places of those who do something by the word at a place, as the dead cannot.
func (r reading) doers(i int) []int {
	t := r[i]
	var doers []int
	switch before := r.before(i); {
	case t.quote != 0:
	case r.isInverted(i):
		doers = []int{r.phraseEnd(i + 1)}
	case isGerund(t.word) && before.means != nil && !r.isOwner(i-1):
		// "With Lucan arguing loudest" has no finite verb.
		link := r.before(r.phraseStart(i - 1)).word
		if lively[t.word] && (link != "left" || !poses[t.word]) || (link == "with" || allowing[link]) && !still[t.word] {
			doers = []int{i - 1}
		}
	case isGerund(t.word) && t.pauses && lively[t.word] && !poses[t.word] && r.isSomeone(t.subject) && !r.at(t.subject+1).pauses:
		doers = []int{t.subject}
	case t.word == "to" && before.means != nil && bidding[r.before(r.phraseStart(i-1)).word] && r.isBareDeed(i+1):
		doers = []int{i - 1}
	case allowing[t.word] && r.isBareDeed(r.phraseEnd(i+1)+1):
		doers = []int{r.phraseEnd(i + 1)}
	case t.isVerb && lively[t.word] && bodily[before.word] && r.isOwner(i-2):
		doers = []int{i - 2}
	case t.word == "from" && determiners[r.before(i-1).word] && lively[english.Conjugate(before.word, english.Present, false)]:
		// "A hug from Odo" is his deed.
		doers = []int{r.phraseEnd(i + 1)}
	case t.word == "was" && r.isFoundActing(r.phraseEnd(i+1)):
		doers = []int{r.phraseEnd(i + 1)}
	case t.word == "by" && r.isPassiveDeed(i):
		for end := r.phraseEnd(i + 1); end >= 0 && len(doers) < 3; end = r.phraseEnd(end + 2) {
			if doers = append(doers, end); r.after(end).word != "and" {
				break
			}
		}
	default:
		if doers = signs.about(r, i); len(doers) == 0 && t.isVerb {
			doers = r.doersOfVerb(i)
		}
	}
	if doers = slices.DeleteFunc(doers, func(at int) bool { return r.at(at).means == nil }); len(doers) == 0 || !r.isNow(i) {
		return nil
	}
	return doers
}

// isNow reports whether the word at a place tells what happens, and not what was, might be or is not.
func (r reading) isNow(i int) bool {
	const reach = 12
	from, to := r.sentenceAt(i, reach)
	if vague[r[i].word] && r[from:to].has(burial) {
		return false
	}
	for j := i - 1; j >= from && r[j].word != "but"; j-- {
		if recollecting[r[j].word] {
			return false
		}
	}
	for j := i - len(r.clause(i)); j < i; j++ {
		// "At once", "once more" and "with no warning" say only how.
		isManner := prepositions[r.before(j).word] || r[j].word == "once" && (r.after(j).word == "more" || r.after(j).word == "again")
		if word := r[j].word; !isManner && (formerly[word] || negations[word] || modals[word]) {
			return false
		}
	}
	return true
}

func (r reading) doersOfVerb(i int) []int {
	word, before, next := r[i].word, r.before(i), r.after(i)
	subject := r[i].subject
	switch {
	case subject < 0 || r[subject].means == nil && r.before(r.phraseStart(subject)).word != "and", still[word] && !handling[word], auxiliaries[before.word], modals[word], negations[word], r[i].pauses && subject == i-1:
		return nil
	case word == "was" || word == "were" || word == "is":
		if word = next.word; isAdverb(word) {
			word = r.after(i + 1).word
		}
		if !isGerund(word) && !whereabouts[word] {
			return nil
		}
	case word == "did" && determiners[next.word], handling[word] && (determiners[next.word] || possessives[next.word]):
		return r.subjects(i)
	case before.word == "and" && r.isPerfect(i):
		return nil
	case auxiliaries[word], still[next.word] && isPast(next.word), next.word == "by", next.word == "no", next.word == "nothing", r.clause(i).has(passives):
		return nil
	}
	// A pronoun may mean another, and a clause that hangs on a word may tell of the past: "the song that Odo made".
	first := r.phraseStart(subject)
	// "The news of Odo spread" and "the man who killed Odo ran" are not about him.
	if link := r.before(first); link.word == "of" && r[subject].who() != nil && r[subject].means.Proper || link.isVerb && r.before(first-1).word == "who" {
		return nil
	}
	isBidden := r.at(subject+1).word == "who" && r.clause(subject).has(bidding)
	isCleft := r.before(first).word == "was" && r.before(first-1).word == "it"
	isDoubtful := pronouns[r[subject].word] || r.clause(i).has(relatives) && !isCleft && !isBidden || relatives[r.before(first).word]
	if still[word] || isDoubtful && !lively[word] && !speechVerbs[word] || slices.ContainsFunc(r.victimsAt(i), func(who int) bool { return r.at(who).means == r[subject].means }) {
		return nil
	}
	return r.subjects(i)
}

var (
	relatives = setOf("who that which as way how what since after")
	// handling verbs are still ones that are deeds when they have an object.
	handling = verbsOf("dropped stopped burned hung rested sank")
)

// isInverted spots a verb whose subject follows it: "by the door stood Odo", "said Odo".
func (r reading) isInverted(i int) bool {
	t := r[i]
	if !inverted[t.word] && (!speechVerbs[t.word] || !t.pauses || t.word == "told") || inverted[t.word] && t.isVerb && r.isSomeone(t.subject) && !r.isPlace(t.subject) || r.at(i+1).pauses {
		return false
	}
	end := r.at(r.phraseEnd(i + 1))
	return end.means != nil && !pronouns[end.word] && end.word != "her"
}

// isPlace spots the "them" of "behind them rode Odo".
func (r reading) isPlace(i int) bool {
	link := r.before(r.phraseStart(i)).word
	return prepositions[link] && link != "of" && r.opensClause(r.phraseStart(i)-1) && (!conjunctions[link] || r[i].word == "them")
}

// isBareDeed spots the "drive" of "let Odo drive", and not the "go" of "let Odo go".
func (r reading) isBareDeed(i int) bool {
	t, present := r.at(i), english.Conjugate(r.at(i).word, english.Present, false)
	return !t.pauses && t.word == t.root && !isSmall(t.word) && english.IsFinite(present) && !still[present] && !vague[present]
}

// isFoundActing spots the "Odo" of "at the door was Odo, waving".
func (r reading) isFoundActing(i int) bool {
	next := r.at(i + 1)
	return i >= 0 && !next.opens && (isGerund(next.word) && lively[next.word] || next.word == "alive")
}

// isPerfect spots the second verb of "had found it and kept it".
func (r reading) isPerfect(i int) bool {
	if i < 2 {
		return false
	}
	clause := r[i-2-len(r.clause(i-2)) : i-1]
	for j, t := range clause {
		// "Had a horse saddled" is no perfect.
		if formerly[t.word] && !determiners[clause.at(j+1).word] {
			return true
		}
	}
	return false
}

// isPassiveDeed spots the "by" of "led there by a sullen Farid". What he left or made may outlast him.
func (r reading) isPassiveDeed(by int) bool {
	clause := r.clause(by)
	for j := len(clause) - 1; j >= 0; j-- {
		word, isPassive := clause[j].word, r.isPassive(by-len(clause)+j)
		if isPast(word) || isPassive && clause[j].root != word {
			return !still[word] && !auxiliaries[word] && (!lasting[word] || word == "carried" && isPassive)
		}
	}
	return false
}
