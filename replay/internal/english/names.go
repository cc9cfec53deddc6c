package english

import (
	"slices"
	"strings"
)

// A Name is that of someone or somewhere that the journal holds.
type Name struct {
	ID string
	// Text is the whole name, with any article.
	Text           string
	Proper, Person bool
	// Hero is set for one of the party, whom an initial means before anyone else.
	Hero bool
	// Since is the moment from which the name is known.
	Since uint64
}

// Names finds names in what was typed, whole or by a word that only one of them has.
type Names struct {
	byFirstWord map[string][]spelling
	// byInitial has the words that a nickname may be short for, and learned the names that only the table's words show.
	byInitial map[byte][]spelling
	learned   map[string]*Name
	// until is the last moment whose names are known.
	until uint64
}

// A spelling is one way to type a name.
type spelling struct {
	*Name
	tokens []token
	// takesThe is set for "Margrave", of "the Margrave".
	takesThe, whole bool
	// isTitle is set for "Auntie", which is a name only with its capital and no article.
	isTitle bool
	// standsFor is the word that a nickname is written out as.
	standsFor string
}

// NamesOf indexes names, which are in the order that they became known.
func NamesOf(all []Name) Names {
	// A word that more names share than this is nobody's, and need not be looked up for each.
	const mostAlike = 16
	n := Names{byFirstWord: map[string][]spelling{}, byInitial: map[byte][]spelling{}, until: ^uint64(0)}
	add := func(s spelling) {
		if first := s.tokens[0].word; len(n.byFirstWord[first]) < mostAlike {
			n.byFirstWord[first] = append(n.byFirstWord[first], s)
		}
	}
	for i := range all {
		name := &all[i]
		bare := Bare(name.Text)
		if name.Proper {
			bare = strings.TrimPrefix(LowerArticle(name.Text), "the ")
		}
		tokens := parse(bare).tokens
		if len(tokens) == 0 || len(tokens) == 1 && tokens[0].is(functionWords) {
			continue
		}
		takesThe := bare != name.Text || !name.Proper
		add(spelling{Name: name, tokens: tokens, takesThe: takesThe, whole: true})
		for j, t := range tokens {
			isOwn := name.Proper && name.Person && !takesThe && t.isCapitalised() && len(t.word) > 1 && !t.is(functionWords|titles) && !t.isPerson() && (usageOf(t.word).cost("a") > 0 || j == len(tokens)-1) && spelledOut[t.word] == "" &&
				!slices.ContainsFunc(tokens[:j], func(before token) bool { return before.is(functionWords) })
			if j == 0 && len(tokens) > 1 && !isOwn && name.Proper && name.Person && !takesThe && (t.isPerson() || t.means(natures)) {
				add(spelling{Name: name, tokens: tokens[:1], isTitle: true, standsFor: prefer(Untitled(name.Text) != "" && !t.among(" auntie aunt uncle granny mother father "), Untitled(name.Text))})
			}
			if len(tokens) > 1 && (isOwn || !name.Proper && name.Person && t.word == Head(bare)) {
				add(spelling{Name: name, tokens: tokens[j : j+1], takesThe: takesThe})
			}
			if isOwn || len(tokens) == 1 && name.Proper && name.Person && !takesThe {
				n.addNicknames(name, tokens, j)
			}
		}
	}
	return n
}

// AsOf returns the names that are known by a moment.
func (n Names) AsOf(moment uint64) Names {
	n.until = moment
	return n
}

// match returns the longest name at i. Of a word that several share, it gives the spelling and no ID.
func (n Names) match(p phrase, i int) (found spelling, ok bool) {
	first := p.at(i)
	stem := strings.TrimSuffix(first.word, "'s")
	if n.byFirstWord[stem] == nil {
		stem = strings.TrimSuffix(stem, "s")
	}
	for _, s := range n.byFirstWord[stem] {
		switch {
		case s.Since > n.until || len(s.tokens) < len(found.tokens) || !s.isAt(p, i):
		case len(s.tokens) > len(found.tokens) || s.whole && !found.whole:
			found = s
		case s.ID != found.ID && s.whole == found.whole:
			found.Name = &Name{Text: found.Text, Proper: found.Proper, Person: found.Person}
		}
	}
	if found.Name == nil {
		found, _ = n.matchLoosely(p, i)
	}
	// "Albert Rudd" is not Mrs Rudd.
	before := p.at(i - 1)
	isAnothers := found.Name != nil && found.ID != "" && !found.whole && found.Proper && first.gap == " " && before.isCapitalised() && !before.isKnown() && len(before.word) > 2 && spelledOut[before.word] == "" && !Mentions(found.Text, before.word)
	return found, found.Name != nil && !isAnothers
}

func (s spelling) isAt(p phrase, i int) bool {
	for j, want := range s.tokens {
		t := p.at(i + j)
		owns := j == len(s.tokens)-1 && (t.word == want.word+"'s" || s.Proper && t.word == want.word+"s" && p.lacksOwnersMark(i+j, s.Person))
		if t.word != want.word && !owns || j > 0 && t.pauses() {
			return false
		}
	}
	t, before, next := p.at(i), p.at(i-1), p.at(i+1)
	if s.isTitle {
		return t.isCapitalised() && !before.is(determiners) && next.word != "of" && (!next.isCapitalised() || next.pauses()) && (!t.opens || t.isPerson() || p.actsAt(i))
	}
	// "ash" is Ash only if it was typed so, or stands where no common noun could.
	if !s.Proper || s.takesThe || len(s.tokens) > 1 || t.isCapitalised() {
		return true
	} else if before.is(determiners) && !before.is(objects) && !t.pauses() {
		return false
	}
	use := t.usage()
	return !t.isKnown() || s.Person && (t.pauses() || before.usage().cost("a") > 0) && (p.actsAt(i) || next.pauses() && !t.pauses() && (before.among(" is was ") || before.is(prepositions) && before.word != "to") && !t.isQuality() && !t.isMass() || !t.is(functionWords) && use.cost(verbUses+"r") > 0 && use.noun() != mass && (use.cost("a") > 0 || next.pauses() || next.is(functionWords)))
}

// actsAt reports whether the word at i begins a clause, and a verb for one person follows it.
func (p phrase) actsAt(i int) bool {
	next := p.at(p.pastAdverbs(i + 1))
	isVerb := next.inflection().forms&(thirdForm|pastForm) != 0 && !next.inflection().guessed || next.is(modals)
	return (p.at(i).pauses() || p.at(i-1).is(coordinators)) && !p.at(i+1).pauses() && isVerb
}

// lacksOwnersMark reports whether a name with an s on it is an owner, as in "odos boot".
func (p phrase) lacksOwnersMark(i int, isPerson bool) bool {
	t, next := p.at(i), p.at(i+1)
	return !IsEveryday(t.word) || isPerson && !next.pauses() && !next.is(functionWords) && !p.at(i-1).is(determiners) && !p.at(i-1).isNumber() && !t.isThirdPerson() && (next.isNoun() || next.isQuality() || strings.HasSuffix(next.word, "'s"))
}

// A Mention is a name's place in a text, in bytes.
type Mention struct {
	ID         string
	Start, End int
	// Owns is set for "Odo's", and Quoted within speech.
	Owns, Quoted bool
}

// In returns the names that text surely mentions.
func (n Names) In(text string) (found []Mention) {
	p := parse(text)
	at, skip := 0, 0
	for i, t := range p.tokens {
		start := at + len(t.gap)
		at = start + len(t.text)
		if skip--; skip > 0 {
			found[len(found)-1].End, found[len(found)-1].Owns = at, strings.HasSuffix(t.word, "'s")
		} else if s, ok := n.match(p, i); ok && s.ID != "" {
			found, skip = append(found, Mention{ID: s.ID, Start: start, End: at, Owns: strings.HasSuffix(t.word, "'s"), Quoted: t.quoted}), len(s.tokens)
		}
	}
	return found
}

// Spell gives known names the capitals, and the apostrophes, that they were typed without, and writes nicknames out.
func (n Names) Spell(text string) string { return n.spell(text, true) }

func (n Names) spell(text string, inFull bool) string {
	p := parse(text)
	for i := 0; i < len(p.tokens); i++ {
		if s, ok := n.match(p, i); ok {
			s.spell(p.tokens[i:], inFull && !p.tokens[i].quoted)
			i += len(s.tokens) - 1
		}
	}
	return p.from(0)
}

func (s spelling) spell(typed []token, inFull bool) {
	if t := &typed[0]; s.standsFor != "" {
		if inFull {
			t.text = s.standsFor + prefer(t.word != s.tokens[0].word, "'s")
			t.word = strings.ToLower(t.text)
		}
		t.text = SentenceCase(t.text)
		return
	}
	for j, want := range s.tokens {
		if t := &typed[j]; s.Proper && (t.text == t.word || t.word == want.word+"s") {
			if t.text = want.text; t.word != want.word {
				t.text += "'s"
			}
			t.word = strings.ToLower(t.text)
		}
	}
}

// Untitled is "Vael" for "High Priestess Vael". It is empty unless one name follows nothing but titles.
func Untitled(name string) string {
	p := parse(name)
	last := p.at(len(p.tokens) - 1)
	if len(p.tokens) < 2 || !last.isCapitalised() || len(last.word) < 3 || last.is(titles) || last.isPerson() {
		return ""
	}
	before := p.at(len(p.tokens) - 2)
	isOffice := before.isPerson() || before.among(" capt sgt lt col prof saint bro rev ") || slices.Contains([]string{"sir", "dame", "madam", "madame", "elder", "friar", "commander", "professor", "lieutenant", "goodwife"}, before.word)
	if !isOffice || slices.ContainsFunc(p.tokens, func(t token) bool { return t.is(functionWords) }) {
		return ""
	}
	return last.text
}

// Heading gives a title its capitals: all of them if it was typed with none.
func Heading(title string, names Names) string {
	spelled := parse(names.Spell(title))
	for i, t := range spelled.tokens {
		if full := spelledOut[t.word]; full != "" && !t.isOrdinal() && (t.text == t.word || i == 0 && spelled.at(1).isNumber()) {
			t.text, spelled.tokens[i].text = full, full
		}
		if title == strings.ToLower(title) && t.isPerson() && strings.HasSuffix(t.word, "s") && IsPlural(t.word) && spelled.at(i+1).isCounted() && !spelled.at(i+1).pauses() {
			t.text = Possessive(Singular(t.text), false)
		}
		if i == 0 || title == strings.ToLower(title) && (!t.is(determiners|prepositions|coordinators) || i == len(spelled.tokens)-1) && !spelled.isForeign() {
			spelled.tokens[i].text = SentenceCase(t.text)
		}
	}
	return spelled.from(0)
}

// Apposed puts a name between two texts, with what is known of it if that is anything. A calling typed before the name goes if that has it.
func Apposed(before, name, about, after string) string {
	if about == "" {
		return before + name + after
	}
	if rest, calling, found := strings.Cut(before, "the "); found && !strings.Contains(strings.TrimSpace(calling), " ") && Repeats(calling, about) {
		before = rest
	}
	return before + name + ", " + about + prefer(strings.HasPrefix(after, " "), ",") + after
}

// ShortForms returns the single words by which a longer name goes. Its own are surely it: "Odo". Its head may be another's: "apes".
func ShortForms(name Name) (own []string, head string) {
	for _, spellings := range NamesOf([]Name{name}).byFirstWord {
		for _, s := range spellings {
			if !s.whole && !s.isTitle && !s.takesThe {
				own = append(own, s.tokens[0].text)
			}
		}
	}
	slices.Sort(own)
	if bare := Bare(name.Text); own == nil && strings.Contains(bare, " ") && IsEveryday(Head(bare)) && !IsSmall(Head(bare)) {
		head = Head(bare)
	}
	return own, head
}

// NamesSomeone reports whether a name shows itself to be a person's, as "Captain Oru" does.
func NamesSomeone(name string) bool {
	p := parse(Bare(name))
	first := p.at(0)
	return IsForename(name) || Untitled(name) != "" || first.word != Head(name) && first.isPerson() && !NamesSomewhere(name) || IsSomebody(name)
}

// NamesSomewhere reports whether a name shows itself to be a place's, as "the Ash Stair" does.
func NamesSomewhere(name string) bool {
	return token{word: Head(name)}.isPlace() || senses[Singular(Head(name))]&(heights|crossings) != 0 || parse(name).at(0).among(" port fort mount lake castle isle ")
}

// IsOffice reports whether a word in lower case is a rank or a calling, which has a capital before a name and in place of one.
func IsOffice(word string) bool {
	return usageOf(word).noun() == person || classes[word]&titles != 0 && usageOf(word).first("am") == 0
}

// CouldBeName reports whether some words are few enough to be a name, and neither ask nor state anything.
func CouldBeName(text string) bool {
	p := parse(text)
	return len(p.tokens) > 0 && len(p.tokens) <= 5 && !IsQuestion(text) && !IsClause(text) && !p.has(questions|objects|subjects|subordinators)
}

// TakesThe reports whether a name is a title made of everyday words, as "Moth Queen" is.
func TakesThe(name string) bool {
	p := parse(name)
	first, last := p.at(0), p.at(len(p.tokens)-1)
	return len(p.tokens) == 2 && first.isNoun() && !first.isPerson() && !first.is(functionWords) && !first.means(forenames) && last.isPerson() && last.is(titles|people)
}
