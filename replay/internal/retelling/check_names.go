package retelling

import (
	"iter"
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
)

// capitals are everyday words that are written with one.
var capitals = setOf(`i im ive god gods heaven hell death fate fortune providence majesty highness excellency lordship ladyship holiness eminence reverence
	north south east west monday tuesday wednesday thursday friday saturday sunday january february march april june july august september october
	november december uncle aunt gran`)

// checkNames finds words with a capital that the journal nowhere has.
func (c *checker) checkNames(journal iter.Seq2[string, error]) error {
	// A word that the writer also uses in lower case is no name at the start of a sentence.
	lower, strange := set{}, set{}
	for _, tokens := range c.drafted {
		for _, t := range tokens {
			lower[t.word] = lower[t.word] || !t.isCapitalised()
		}
	}
	for _, tokens := range c.drafted {
		for i, t := range tokens {
			if looksLikeName(tokens, i, lower) {
				strange[t.word] = true
			}
		}
	}
	learn := func(tokens []token) {
		for _, t := range tokens {
			for _, form := range []string{t.word, t.word + "s", strings.TrimSuffix(t.word, "s")} {
				delete(strange, form)
			}
		}
	}
	for _, tokens := range c.beats {
		learn(tokens)
	}
	for _, p := range c.Cast {
		learn(tokensOf(p.Name + " " + p.About))
	}
	if learn(tokensOf(c.Campaign + " " + c.Title + " " + strings.Join(c.Scenes, " "))); len(strange) == 0 {
		return nil
	}
	for text, err := range journal {
		if err != nil {
			return err
		}
		learn(tokensOf(text))
	}
	for i, tokens := range c.drafted {
		reported := set{}
		for j := 0; j < len(tokens); j++ {
			if !strange[tokens[j].word] || reported[tokens[j].word] || !looksLikeName(tokens, j, lower) {
				continue
			}
			first := j
			for ; j+1 < len(tokens) && strange[tokens[j+1].word] && tokens[j+1].isCapitalised() && !tokens[j+1].pauses; j++ {
				reported[tokens[j+1].word] = true
			}
			reported[tokens[first].word] = true
			c.find("unknown_name", i, "", "The journal has no “%s”.", c.passage(i, tokens[first:j+1]))
		}
	}
	return nil
}

func looksLikeName(r reading, i int, lower set) bool {
	t := r[i]
	switch {
	case !t.isCapitalised() || len([]rune(t.word)) < 2 || titles[t.word] || isSmall(t.word) && !everydayNames[t.word]:
		return false
	case !t.opens:
		// Capitals throughout are a shout.
		isHonour := t.word == "grace" && possessives[r.before(i).word] || t.word == "grace" && r.before(i).word == "your"
		isNumbered := english.IsListed(t.word) && !everydayNames[t.word] && strings.ContainsAny(r.after(i).word, "0123456789")
		return !capitals[t.word] && !isHonour && !isNumbered && (t.text != strings.ToUpper(t.text) || !english.IsEveryday(t.word))
	case t.quote == 0 && r.isUsedAsName(i):
		return true
	}
	isParticiple := isPast(t.word) && (r.at(i+1).pauses || prepositions[r.after(i).word])
	return !lower[t.word] && !capitals[t.word] && !isSmall(t.word) && !english.IsEveryday(t.word) && !isDerived(t.word) && !isParticiple
}

var (
	// everydayNames are everyday words that are often names, and that seldom begin a sentence without an article.
	everydayNames = setOf(`alder angel archer ash aspen aster badger bailey barb basil bear bell belle berry bill birch bishop bob bonnie bramble briar brook buck bud
		bunny carol cedar cherry chip chuck cliff clover colt cricket crane crow daisy dale dean dell dick dot dove drake duke earl elm falcon fawn fern finch flint
		fletcher ford fox frank garnet gene ginger glen grace grant griffin gull guy hank hare harper harry hawk hawthorn hazel heath heather heron holly iris ivy jack
		jackdaw jade jasmine jasper jay jenny jet jimmy joe john josh june juniper kestrel kit kite lance lark laurel lily linden linnet magpie maple marigold mark
		marsh martin matt max may merlin mike mole molly moth mouse myrtle nettle newt nick oak olive opal otter pansy pat patty pearl penny pepper peter pike pip
		piper poppy primrose quill rabbit raven ray reed rex rob robin rod rook rose rosemary rowan ruby rusty sage sally sandy sawyer shrike sorrel sparrow
		starling sue swift talon tansy teal thistle thorn toad tod tom tucker victor viola violet viper wade warren weasel will willow wolf wren yarrow
		amber blaze charity cinder coral crystal dawn ember faith frost honey hope joy mercy misty patience prudence`)
	// human verbs are seldom said of the weather or of a feeling.
	human = verbsOf(`said asked replied shouted yelled nodded shrugged grinned laughed chuckled frowned scowled winked blinked sobbed swore cursed knelt bowed
		spat coughed yawned waved pointed agreed thanked handed fetched volunteered cheered clapped barked whined apologised explained insisted`)
	// ownParts are deeds with what only a person has: "Frost shook his head".
	ownParts = phrasebookOf("shook|scratched|bowed|cleared|drew|raised|folded|rubbed|wiped|lowered|tipped his|her own? head|throat|sword|knife|bow|blade|hat|arms|hands|chin|cap")
)

// isUsedAsName reports whether a word that begins a sentence is someone, however everyday it is.
func (r reading) isUsedAsName(i int) bool {
	t, next := r[i], r.at(i+1)
	verb := i + 1
	if isAdverb(next.word) {
		verb++
	}
	isSubject := r.at(verb).isVerb && !r.at(verb).pauses
	switch {
	case next.sentence != t.sentence, capitals[t.word] && !everydayNames[t.word]:
		return false
	case isSmall(t.word):
		return isSubject && !auxiliaries[r[verb].word]
	case numbers[t.word] || amounts[t.word] || isIndefinite(t.word) && !everydayNames[t.word]:
		return false
	case isSubject && (human[r[verb].word] || len(ownParts.about(r, verb)) > 0 || speechVerbs[r[verb].word] && (r.at(i-1).quote != 0 && r.at(i-1).sentence == t.sentence || r.at(verb+1).quote != 0 && r.at(verb+1).sentence == t.sentence)):
		return true
	case everydayNames[t.word] || isLiving(t.word) || english.IsForename(t.word):
		if things[t.word] {
			return r.isIntroduced(i) || isSubject && errands[r[verb].word]
		}
		return t.owns || isSubject || next.word == "from" && !next.pauses || next.word == "and" && r.isSomeone(r.phraseEnd(i+2)) || r.isIntroduced(i)
	}
	// "Furious, the miller ran" has no second comma.
	return r.isIntroduced(i) && !settings[t.word] && !isPast(t.word) && !isGerund(t.word) && !isAdverb(t.word) && !english.IsCommonWord(t.word) && !isDerived(t.word)
}

// things are the everydayNames that may well be what they say: "Ash fell".
var things = setOf(`amber ash bramble briar charity clover coral crystal dawn faith frost heather honey hope ivy jasmine joy juniper marsh mercy oak patience pepper
	prudence sage thorn`)

// errands are what those do only as people.
var errands = verbsOf("wept smiled lent walked watched looked helped waited followed")

// settings say when or where, and may stand before anyone: "Later, the miller, shaken, went home".
var settings = setOf("later meanwhile nearby overhead ahead tonight today tomorrow yesterday afterward next instead elsewhere however")

// isIntroduced spots "Ember, the lead dog, whined" and "Pepper the cat yawned".
func (r reading) isIntroduced(i int) bool {
	if article := r.at(i + 1); !determiners[article.word] && !article.owns && !r.at(i+2).owns || !article.pauses && article.word != "the" {
		return false
	}
	end := r.phraseEnd(i + 1)
	if end < 0 || !isLiving(r[end].word) {
		return false
	}
	if !r[i+1].pauses {
		return r.after(end).isVerb
	}
	const reach = 6
	for j := end + 1; j < end+reach && r.at(j).sentence == r[i].sentence; j++ {
		if r[j].pauses || r[j].isVerb {
			return r[j].pauses && r[j].isVerb && (j > end+1 || r.after(j).word != "by")
		}
	}
	return false
}

func isIndefinite(word string) bool {
	return slices.ContainsFunc([]string{"one", "body", "thing", "s", "men", "folk"}, func(ending string) bool { return strings.HasSuffix(word, ending) }) || word == "people" || word == "children"
}

// surnames end the compounds that are more often names than things: "Blackwood", "Greyhaven".
var surnames = setOf("wood ford field well wick haven hand mane beard thorn more moor bridge brook worth wright smith hart heart fang claw tooth foot blade bane born gate hold dale vale crest ridge")

// isDerived reports whether a word that the dictionary lacks is made of those that it has: "lamplight", "unbarred", "wordless".
func isDerived(word string) bool {
	const shortest, longest = 4, 30
	if len(word) > longest {
		return false
	}
	for _, ending := range []string{"less", "lessly", "ful", "ish", "ward", "wards", "men", "like"} {
		if rest, has := strings.CutSuffix(word, ending); has && english.IsEveryday(rest) {
			return true
		}
	}
	for _, prefix := range []string{"un", "re", "mid", "sun", "out"} {
		if rest, has := strings.CutPrefix(word, prefix); has && len(rest) >= shortest && english.IsEveryday(rest) {
			return true
		}
	}
	if rest, has := strings.CutPrefix(word, "a"); has && len(rest) > shortest && english.IsListed(rest) {
		return true
	}
	for at := shortest; at <= len(word)-shortest; at++ {
		if english.IsListed(word[:at]) && english.IsEveryday(word[at:]) && !surnames[word[at:]] {
			return true
		}
	}
	return len(word) > 6 && (strings.HasSuffix(word, "ing") || strings.HasSuffix(word, "ly"))
}
