package english

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	signs   = strings.NewReplacer(" + ", " and ", " & ", " and ", " w/ ", " with ", " @ ", " at ", " ~", " about ", " #", " number ")
	coinage = regexp.MustCompile(`\b(\d+)(gp|sp|cp|ft|yo|km|hrs?|mins?|yrs?)\b`)
	gold    = regexp.MustCompile(`\b(\d\d+)g\b`)
	// initialsStop is that of "C. asks".
	initialsStop = regexp.MustCompile(`\b[A-Z]\.(?: \p{Ll}|[,)])`)
	// endings are those of contractions that hide a verb from the mender.
	endings = map[string]string{"m": "am", "re": "are", "ve": "have", "ll": "will", "s": "is", "d": "would"}
)

// spellOut writes shorthand in full, and leaves out chatter. Speech in quotation marks stays as typed.
func spellOut(text string) phrase {
	if strings.ContainsAny(text, "+&/@=>→~#0123456789") && !strings.ContainsAny(text, `"“«`) {
		text = coinage.ReplaceAllString(gold.ReplaceAllString(withoutArrows(signs.Replace(" " + text)[1:]), "${1}gp"), "$1 $2")
	}
	p := parse(text)
	var out strings.Builder
	for i, t := range p.tokens {
		long, next := t.text, p.at(i+1)
		if !t.quoted {
			long = p.inFull(i)
		}
		if long == "" && (i == 0 || next.word == "" || next.pauses() || !t.pauses()) {
			continue
		}
		if t.gap == " " && p.isCompoundAt(i) {
			t.gap = "-"
		}
		if !t.opens && t.gap == ". " && p.at(i-1).among(" w v vs approx esp incl no nos i.e ") {
			t.gap = " "
		}
		out.WriteString(t.gap + p.uncontracted(long, i))
	}
	if out.String()+p.tail == text {
		return p
	}
	return parse(strings.Join(strings.FieldsFunc(strings.TrimLeft(out.String(), ",.!;- "), func(r rune) bool { return r == ' ' }), " ") + p.tail)
}

// withoutInitialsStops readies "C. asks" for the name that it stands for.
func withoutInitialsStops(text string, names Names) string {
	return initialsStop.ReplaceAllStringFunc(text, func(initial string) string {
		if len(names.In(initial[:1])) == 0 {
			return initial
		}
		return initial[:1] + initial[2:]
	})
}

// isCompoundAt reports whether a hyphen joins the word at i to the one before: "ex-cop", "pony-sized", "son-in-law", "ten-foot pole".
func (p phrase) isCompoundAt(i int) bool {
	t, before, next := p.at(i), p.at(i-1), p.at(i+1)
	const kin = " brother sister father mother son daughter "
	return before.word == "ex" && t.isNoun() && !t.isThirdPerson() && !t.isCapitalised() || t.among(" sized shaped ") && before.isNoun() && !next.among(" up ") ||
		t.word == "in" && next.word == "law" && before.among(kin) || t.word == "law" && before.word == "in" && p.at(i-2).among(kin) ||
		t.among(" ft foot ") && before.isNumber() && next.isCounted() && !next.pauses() && !next.is(functionWords)
}

// isReadOutAt reports whether capitals at i are what a sign or a person says: "says KEEP OUT".
func (p phrase) isReadOutAt(i int) bool {
	for p.at(i).isShouted() {
		i--
	}
	return slices.Contains([]string{"say", "read", "yell", "shout"}, p.at(i).inflection().base)
}

// inFull returns the word at i as a book would have it, or "" for chatter.
func (p phrase) inFull(i int) string {
	t, before, next := p.at(i), p.at(i-1), p.at(i+1)
	switch full := spelledOut[t.word]; {
	case t.means(chatter) && (next.pauses() || t.among(" lol btw tbh ")) && !before.is(determiners) && (t.pauses() || inflections()[t.word].base == ""):
		return ""
	case t.word == "i" && next.among(" guess think ") && p.at(i+2).opens && i > 1, before.word == "i" && t.among(" guess think ") && next.opens && i > 2:
		return ""
	case t.word == "ft" && p.isCompoundAt(i):
		return "foot"
	case t.word == "incl" && next.pauses() && next.gap != ". ":
		return "included"
	case t.word == "i.e":
		return "namely"
	case t.word == "ur" && (next.is(functionWords) || next.isGerund()):
		return "you're"
	case t.word == "lot" && t.pauses() && next.word == "of":
		return "lots"
	case t.word == "is" && before.among(" inside outside here below above ahead upstairs downstairs ") && next.isNumber() && next.word != "one" && next.word != "1":
		return "are"
	case t.word == "v" && t.text == t.word && (next.is(determiners) || next.isCapitalised()):
		return "against"
	case t.among(" no nos ") && next.gap == ". " && next.isNumber():
		return "number" + t.word[2:]
	case t.among(" turns looks seems ") && t.pauses() && (next.word == "out" && t.word == "turns" || next.word == "like") && !p.at(i+2).pauses():
		return "it " + t.word
	case t.word == "turns" && next.word == "out" && p.at(i+2).opens && i > 1:
		return "as it turns"
	case t.among(" min mins sec secs ") && !before.isNumber() && !before.among(" a few "):
		return t.text
	case t.word == "yo" && before.isNumber():
		return "years old"
	case t.among(" sat sun wed ") && t.isCapitalised() && (next.isTime() || before.among(" on by until since last next ")):
		return map[string]string{"sat": "Saturday", "sun": "Sunday", "wed": "Wednesday"}[t.word]
	case full != "" && (t.text == t.word || t.isShouted() && strings.Contains(full, "'") && len(t.word) > 3 || t.opens && len(t.word) > 1 && !next.isCapitalised() || senses[strings.ToLower(full)]&(months|weekdays) != 0 && t.word != "jan"):
		return full
	case t.means(months | weekdays), t.among(" march may ") && (next.isYear() || before.among(" since in until last next ") && next.pauses()):
		return SentenceCase(t.word)
	case p.lacksApostrophe(i):
		return "it's"
	case t.isShouted() && p.isReadOutAt(i):
		return t.text
	case t.isShouted() && t.isKnown() && !t.among(" cctv tv pc ") && (!t.among(" us it ") || next.isShouted() || before.isShouted()), t.word == "and":
		return t.word
	case t.word == "were" && (t.opens || before.word == "so") && next.isGerund() && !next.isNoun():
		return "we're"
	case t.isNumber():
		return p.number(i)
	}
	return t.unslipped()
}

// number spells out a count below a hundred, and leaves a label such as "room 9" or a figure with a sign.
func (p phrase) number(i int) string {
	t, before, next := p.at(i), p.at(i-1), p.at(i+1)
	after := next.gap
	if next.word == "" {
		after = p.tail
	}
	n, err := strconv.Atoi(t.word)
	isSigned := t.gap != "" && !strings.HasSuffix(t.gap, " ") && (t.gap != " (" || strings.HasPrefix(after, ")")) || after != "" && strings.ContainsRune("%+°", rune(after[0])) || len(after) == 1 && after != " " && next.isNumber()
	isLabel := before.isCapitalised() && !before.isKnown() && t.gap == " " && next.pauses() || (!t.pauses() || t.gap == ". " && before.among(" no nos ")) && (before.usage().cost(nounUses) == 0 && !IsPlural(before.word) && !before.isMass() && !before.is(functionWords) && !next.among(" min mins hr hrs ft ") && (!IsPlural(next.word) || next.usage().cost(nounUses) > 0) && !before.isOrdinal() && before.word != "other" || before.among(" no nos number room ") || before.means(months))
	if err != nil || n < 1 || n > 99 || isSigned || isLabel || next.means(months) {
		return t.text
	}
	return Number(n)
}

var arrow = regexp.MustCompile(` (?:->|→|=>|=) `)

// withoutArrows reads an arrow as "to" if only a thing follows it, and "=" as "so" if it stands between two clauses.
func withoutArrows(text string) string {
	var out strings.Builder
	for at := arrow.FindStringIndex(text); at != nil; at = arrow.FindStringIndex(text) {
		before, sign, after := text[:at[0]], text[at[0]:at[1]], text[at[1]:]
		first, _ := FirstPhrase(arrow.Split(after, 2)[0])
		out.WriteString(before + wordsForSign(sign, parse(strings.TrimSpace(before[strings.LastIndexAny(before, ",.;\n")+1:])), parse(first), out.Len() > 0))
		text = after
	}
	return out.String() + text
}

func wordsForSign(sign string, before, after phrase, isChain bool) string {
	start, last := after.at(0), before.at(len(before.tokens)-1)
	verb := slices.IndexFunc(before.tokens, token.looksFinite)
	isClause := slices.ContainsFunc(after.tokens, token.looksFinite)
	switch {
	case sign == " = " && senses[Singular(last.word)]&labels != 0:
		return ": "
	case sign == " = " && verb == 0 && !before.at(0).is(subjects) && len(before.tokens) > 1:
		// "Bring her back = pardon" is a bargain, and has not happened.
		return sign
	case sign == " = " && isClause && (verb >= 0 || start.is(subjects) || strings.Contains(spelledOut[start.word], "'")) && !start.isNumber():
		return ", so "
	case sign == " = " && (before.at(0).word == "no" || before.at(0).isNumber()):
		return " " + Conjugate("mean", Present, before.at(0).isNumber() && IsPlural(last.word)) + " "
	case sign == " = ":
		return " " + Conjugate("be", Present, IsPlural(last.word) && last.isKnown()) + " "
	case isClause || start.isNumber() || !start.isNoun() && !start.isCapitalised() && !start.is(determiners):
		return ", then "
	case verb < 0 && !isChain && !last.isPlace() && !before.at(0).is(prepositions):
		return " " + Conjugate("go", Present, IsPlural(last.word) && last.isKnown()) + " to "
	case verb >= 0 && senses[inflections()[before.at(verb).word].base]&(finding|revealing) != 0:
		return ": "
	}
	return " to "
}

func (t token) looksFinite() bool {
	verb := inflections()[t.word]
	return t.is(subjects|auxiliaries|modals) || strings.Contains(spelledOut[t.word], "'") || verb.forms&finiteForms != 0 && (usageOf(verb.base).cost(verbUses) == 0 || verb.forms == pastForm)
}

// lacksApostrophe spots an "its" that is "it is".
func (p phrase) lacksApostrophe(i int) bool {
	next := p.at(i + 1)
	return p.at(i).word == "its" && (next.is(functionWords) && !next.among(" back inside ") || next.isCapitalised() || next.isGerund() && !next.isNoun() || next.isAdverb() || next.pauses() || p.at(i).pauses() && p.at(i+2).pauses() ||
		(next.isQuality() || next.isPast()) && !next.isCounted() && !next.isMass() && (p.at(i+2).pauses() || p.at(i+2).is(prepositions|coordinators)) ||
		strings.Contains(" say think reckon swear insist admit ", " "+p.at(i-1).inflection().base+" ") && p.at(i-1).word != "" && !phrase{tokens: p.tokens[i+1:]}.hasFiniteVerb())
}

func (v inflection) frame() byte { return usageOf(v.base).frame() }

// uncontracted writes out the verb of "she's" or "the roof's dripping", which is the word at i once its shorthand is spelled out.
func (p phrase) uncontracted(text string, i int) string {
	subject, ending, found := strings.Cut(strings.ReplaceAll(text, "’", "'"), "'")
	if !found || p.at(i).quoted || endings[ending] == "" || strings.EqualFold(subject, "let") {
		return text
	}
	at := p.pastAdverbs(i + 1)
	next, after := p.at(at), p.at(at+1)
	verb, lower := next.inflection(), strings.ToLower(subject)
	isPronoun := classes[lower]&subjects != 0 && (next.isGerund() || next.isQuality() && after.pauses() || !slices.Contains([]string{"someone", "nobody", "everyone"}, lower)) || slices.Contains([]string{"that", "what", "who", "where", "here"}, lower)
	hasObject := !after.pauses() && (after.is(objects|determiners) || after.isCapitalised() || isPronoun && after.isNoun() && !after.is(functionWords))
	isPerfect := verb.forms&participleForm != 0 && (hasObject && lower != "what" || next.among(" thought heard ") && after.among(" of about ") || next.among(" been got ") || verb.frame() == intransitive && !next.isQuality())
	switch {
	case p.at(i + 1).pauses():
		return text
	case ending == "d" && verb.forms&participleForm != 0 && verb.forms&bareForm == 0:
		return subject + " had"
	case ending == "s" && isPerfect:
		return subject + " has"
	case lower == "there" && ending == "s" && (next.isNumber() && !next.among(" one 1 ") && !after.isMass() || next.isCounted() && IsPlural(next.word)):
		return subject + " are"
	case ending != "s" || isPronoun:
		return subject + " " + endings[ending]
	}
	// "Odo's in charge" owns nothing.
	endsThere := after.pauses() || next.isGerund() && after.usage().cost("a") == 0 && !p.at(at+2).isNoun() || after.is(functionWords) && after.word != "of" || hasObject
	isSubject := p.at(i).pauses() || p.at(i-1).pauses() && !p.at(i-1).is(prepositions) && !p.at(i-1).looksFinite() || p.at(i-1).is(coordinators|subordinators)
	if next.is(determiners|prepositions) && !next.isNumber() && next.word != "back" && (isSubject || !next.is(prepositions)) || p.at(i+1).word == "not" || isSubject && endsThere && !next.isNoun() && (next.isGerund() || next.isQuality() || verb.forms&participleForm != 0) {
		return subject + " is"
	}
	return text
}

// SpelledOut returns a jotting with its shorthand and names written in full, and nothing else changed.
func SpelledOut(text string, names Names) string {
	if LooksWhole(text) || parse(text).isForeign() {
		return text
	} else if hasMarkup(text) {
		return names.Spell(text)
	}
	return names.Spell(spellOut(text).from(0))
}

// Speech gives what someone said its apostrophes and the capitals of its names. Its words stay as they are.
func Speech(text string, names Names) string {
	p := parse(text)
	if p.isForeign() || p.isPolished(text) && !p.at(0).isNumber() {
		return text
	}
	for i, t := range p.tokens {
		if full := spelledOut[t.word]; strings.Contains(full, "'") && (t.text == t.word || t.opens) && t.word != "wont" && t.word != "cant" || t.text == "wont" && p.at(i+1).is(verbs) || t.text == "cant" && !p.at(i+1).pauses() {
			p.tokens[i].text = full
		} else if p.lacksApostrophe(i) {
			p.tokens[i].text = t.text[:2] + "'s"
		}
	}
	return names.spell(p.from(0), false)
}
