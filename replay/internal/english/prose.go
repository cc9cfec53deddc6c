package english

import (
	"slices"
	"strings"
)

// IsProse reports whether texts are written out, on the whole, and not jotted. Another language counts as written out.
func IsProse(texts []string) bool {
	const wordsPerArticle, textsPerJotting = 10, 4
	words, little, jotted := 0, 0, 0
	for _, text := range texts {
		p := parse(text)
		words, little = words+len(p.tokens), little+p.articles()
		if !p.hasCapitals() || !IsEnded(text) && !p.hasArticles() {
			jotted++
		}
	}
	return words > 0 && little*wordsPerArticle >= words && jotted*textsPerJotting <= len(texts) || areStrange(texts)
}

// IsJotted reports whether texts are English jottings on the whole, even if they have capitals and stops.
func IsJotted(texts []string) bool {
	const enough, sampled, onePartIn = 8, 24, 3
	if len(texts) < enough || areStrange(texts) {
		return false
	}
	plain, sentences, fragments := 0, 0, 0
	for _, text := range texts {
		plain += when(!parse(text).isPolished(text), 1)
	}
	if 2*plain > len(texts) {
		return true
	}
	for _, text := range texts {
		for _, sentence := range sentencesOf(text) {
			if sentences < sampled {
				sentences, fragments = sentences+1, fragments+when(parse(sentence).isFragment(), 1)
			}
		}
	}
	return fragments*onePartIn > sentences
}

// isFragment reports whether a short sentence lacks its subject or its verb.
func (p phrase) isFragment() bool {
	const longest = 9
	if len(p.tokens) == 0 || len(p.tokens) > longest || p.at(0).quoted {
		return false
	}
	m := mender{Setting: Setting{Tense: Present}}
	return !slices.ContainsFunc(m.clausesOf(wordsOf(p, Names{}), true), func(c clause) bool { return c.kind == Whole && !c.mainVerb().supplied })
}

func areStrange(texts []string) bool {
	const sampled, oneIn = 12, 3
	return parse(strings.Join(texts[:min(len(texts), sampled)], "\n")).isStrange(Names{}, oneIn)
}

// isStrange reports whether more than one in so many of the words in lower case are not English, as far as the dictionary knows.
func (p phrase) isStrange(names Names, oneIn int) bool {
	words, unknown := 0, 0
	for i, t := range p.tokens {
		if t.text != t.word || len(t.word) < 2 || t.isNumber() {
			continue
		} else if t.isKnown() || spelledOut[t.word] != "" || strings.Contains(t.word, "'") || IsEveryday(t.word) {
			words++
		} else if _, isName := names.match(p, i); !isName {
			words, unknown = words+1, unknown+when(t.unslipped() == t.text, 1)
		}
	}
	return unknown > 1 && unknown*oneIn > words
}

// sentencesOf cuts a line after each stop that is outside quotation marks and ends no abbreviation.
func sentencesOf(line string) (sentences []string) {
	p, start, at := parse(line), 0, 0
	for i, t := range p.tokens {
		before := p.at(i - 1)
		if cut := strings.LastIndex(t.gap, " "); i > 0 && t.opens && cut > 0 && !p.isAbbreviation(i-1) && !strings.Contains(t.gap, "..") && (!before.quoted || !t.quoted && t.isCapitalised()) {
			sentences, start = append(sentences, line[start:at+cut]), at+cut+1
		}
		at += len(t.gap) + len(t.text)
	}
	return append(sentences, line[start:])
}

// isPolished reports whether text was typed as sentences, with capitals and a last stop.
func (p phrase) isPolished(text string) bool { return p.hasCapitals() && IsEnded(text) }

// hasCapitals reports whether every sentence begins with one.
func (p phrase) hasCapitals() bool {
	for i, t := range p.tokens {
		if t.opens && !t.quoted && !p.at(i-1).quoted && t.text == t.word && !t.isNumber() && !strings.ContainsAny(t.gap, "…") && !strings.Contains(t.gap, "..") && !p.isAbbreviation(i-1) {
			return false
		}
	}
	return true
}

// opensOnSubjects reports whether every sentence begins with a word such as "the" or "she".
func (p phrase) opensOnSubjects() bool {
	return !slices.ContainsFunc(p.tokens, func(t token) bool { return t.opens && !t.quoted && !t.is(determiners|subjects) })
}

func (p phrase) isAbbreviation(i int) bool {
	t := p.at(i)
	return !p.at(i+1).opens || t.among(" mr mrs ms dr st vs etc ") || strings.Contains(t.word, ".") || len(t.word) == 1 && t.isCapitalised() && t.word != "i" || t.among(" no nos d b c ") && p.at(i+1).isNumber()
}

// hasArticles reports whether the words are written out, judging by how many little ones they have.
func (p phrase) hasArticles() bool {
	const oneIn = 8
	count := p.articles()
	return count*oneIn >= len(p.tokens) && count > 0
}

func (p phrase) articles() (count int) {
	for _, t := range p.tokens {
		if t.is(determiners) && !t.isNumber() && t.word != "no" {
			count++
		}
	}
	return count
}
