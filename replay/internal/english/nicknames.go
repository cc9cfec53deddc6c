package english

import (
	"slices"
	"strings"
)

// offices are what a table calls someone who has the title.
var offices = map[string][]string{
	"captain": {"cap", "capt"}, "capt": {"cap", "captain"}, "dr": {"doc"}, "doctor": {"doc"}, "professor": {"prof"}, "prof": {"prof"}, "sergeant": {"sarge"}, "sgt": {"sarge"},
}

// addNicknames notes that the word at i is a person's own, and what else stands for it: "Bull" for Dorrigan the Bull, and "doc" for Dr Amin.
func (n Names) addNicknames(name *Name, tokens []token, i int) {
	// Beyond so many, an initial could be anyone's.
	const most = 24
	add := func(t token, whole bool) {
		if all := n.byInitial[t.word[0]]; len(all) < most {
			n.byInitial[t.word[0]] = append(all, spelling{Name: name, tokens: []token{t}, standsFor: tokens[i].text, whole: whole, isTitle: i > 0 && !tokens[i-1].is(titles) && !tokens[i-1].isPerson()})
		}
	}
	add(tokens[i], false)
	if len(tokens) == i+3 && tokens[i+1].word == "the" {
		add(tokens[i+2], true)
	}
	for _, office := range offices[tokens[0].word] {
		if i == len(tokens)-1 {
			add(token{word: office}, true)
		}
	}
}

// matchLoosely returns whom an initial or a nickname at i means, if it can be only one, or else a name that was learned.
func (n Names) matchLoosely(p phrase, i int) (found spelling, ok bool) {
	t, before := p.at(i), p.at(i-1)
	stem := strings.TrimSuffix(t.word, "'s")
	if stem == "" || n.learned[stem] == nil && !slices.ContainsFunc(n.byInitial[stem[0]], func(s spelling) bool { return strings.HasPrefix(s.tokens[0].word, stem) }) {
		return found, false
	}
	bare := token{word: stem, class: classes[stem]}
	isNamely := t.isCapitalised() && !t.opens && !t.isShouted() || p.actsAt(i) || t.isCapitalised() && p.at(i+1).is(prepositions|coordinators)
	switch {
	case !t.pauses() && before.is(determiners) && before.word != "her", bare.is(functionWords) && (stem != "a" || !p.actsAt(i) || p.at(i+1).isNoun()), t.isNumber():
	case len(stem) == 1 && (t.quoted || p.at(i+1).word == "is" && strings.HasPrefix(p.at(i+2).text, t.text) && t.isCapitalised()):
	case len(stem) == 1:
		// "Plan B" and "w" are nobody.
		if t.isCapitalised() && (t.pauses() || before.usage().cost(nounUses) > 0 || before.is(titles) || before.isThirdPerson()) || !t.isCapitalised() && spelledOut[stem] == "" && !before.isNumber() && stem != "x" && (t.pauses() || before.is(functionWords) || before.isThirdPerson()) {
			found = n.nicknamed(stem, func(s spelling) bool { return !s.whole && !s.isTitle })
		}
	case len(stem) > 2 && (!bare.isKnown() && !IsEveryday(stem) || isNamely || stem == "doc"):
		found = n.nicknamed(stem, func(s spelling) bool {
			return s.whole && s.tokens[0].word == stem && (t.isCapitalised() || s.tokens[0].text == "" && s.Hero) || !s.whole && strings.HasPrefix(s.tokens[0].word, stem) && (!bare.isKnown() || len(stem) == 3 && !bare.isVerb())
		})
	}
	if name := n.learned[stem]; found.Name == nil && name != nil && (t.isCapitalised() && !t.isShouted() || !bare.isKnown() || name.Text != Bare(name.Text)) {
		found = spelling{Name: name, tokens: []token{{text: Bare(name.Text), word: stem}}, takesThe: name.Text != Bare(name.Text)}
	}
	return found, found.Name != nil
}

// nicknamed returns the one person whom a word fits, or the one hero.
func (n Names) nicknamed(word string, fits func(spelling) bool) spelling {
	var fitting []spelling
	for _, s := range n.byInitial[word[0]] {
		if s.Since <= n.until && fits(s) && !slices.ContainsFunc(fitting, func(other spelling) bool { return other.ID == s.ID }) {
			fitting = append(fitting, s)
		}
	}
	if len(fitting) > 1 {
		fitting = slices.DeleteFunc(fitting, func(s spelling) bool { return !s.Hero })
	}
	if len(fitting) != 1 {
		return spelling{}
	}
	fitting[0].tokens = []token{{word: word}}
	return fitting[0]
}

// Learning returns the names with those that texts show by a capital within a sentence, so that they are known without it too.
func (n Names) Learning(texts []string) Names {
	n.learned = map[string]*Name{}
	for _, text := range texts {
		p := parse(text)
		for i, t := range p.tokens {
			stem, before, next := strings.TrimSuffix(t.word, "'s"), p.at(i-1), p.at(i+1)
			isAlone := (!before.isCapitalised() || before.opens && before.isKnown() || t.pauses()) && (!next.isCapitalised() || next.pauses())
			if t.opens || !isAlone || len(stem) < 3 || t.text != SentenceCase(t.word) || !t.isCapitalised() || t.is(functionWords) || (token{word: stem}).isPerson() || t.isTime() || spelledOut[stem] != "" {
				continue
			}
			if takesThe := before.word == "the" && len(p.tokens) == 2; takesThe || n.learned[stem] == nil {
				n.learned[stem] = &Name{Text: prefer(takesThe, "the ") + SentenceCase(stem), Proper: true}
			}
		}
	}
	return n
}
