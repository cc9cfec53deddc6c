package english

// What the verbs of "I", "we" and "you" become, for one and for several.
var agreements = map[string][2]string{
	"am": {"is", "are"}, "are": {"is", "are"}, "was": {"was", "were"}, "were": {"was", "were"}, "aren't": {"isn't", "aren't"},
	"wasn't": {"wasn't", "weren't"}, "weren't": {"wasn't", "weren't"}, "have": {"has", "have"}, "haven't": {"hasn't", "haven't"},
	"do": {"does", "do"}, "don't": {"doesn't", "don't"}, "dont": {"doesn't", "don't"},
}

// isInverted spots the "I" of "Do I fall?".
func (r *retelling) isInverted(i int) bool {
	helper := r.at(i - 1)
	return helper.is(auxiliaries|modals) && !r.tokens[i].pauses() && (helper.pauses() || r.at(i-2).is(coordinators|questions))
}

// agree makes the verbs of the subject at i agree with its new form, and reports whether it is sure of them all.
func (r *retelling) agree(i int, plural bool, contracted string) bool {
	if r.isInverted(i) {
		r.inflect(i-1, plural)
		return true
	}
	if contracted != "" {
		return r.agreeRest(i, plural, contracted)
	}
	plural = plural || r.isJointSubject(i)
	at := r.pastAdverbs(i + 1)
	verb := r.at(at)
	switch {
	case verb.pauses():
		return false
	case verb.isPast() && !verb.is(auxiliaries), verb.is(pasts) && pastOf[verb.word] == verb.word && r.cast.Tense == Past:
		return true
	case !verb.is(verbs|auxiliaries|modals) && !verb.isVerb() && !r.looksLikeVerb(at, determiners|objects|prepositions):
		return false
	}
	r.inflect(at, plural)
	return r.agreeRest(at, plural, verb.word)
}

// isJointSubject spots "Odo and I": nothing before the "and" is a clause.
func (r *retelling) isJointSubject(i int) bool {
	if r.at(i-1).word != "and" || r.at(i-1).pauses() {
		return false
	}
	for j := i - 2; ; j-- {
		t := r.at(j)
		if t.is(verbs|auxiliaries|modals) && !r.at(j-1).is(determiners) || t.isThirdPerson() || t.isPast() {
			return false
		}
		if t.pauses() || t.is(subordinators) {
			return true
		}
	}
}

// looksLikeVerb judges a word that is in no list by the word after it.
func (r *retelling) looksLikeVerb(i int, followers class) bool {
	t, next := r.at(i), r.at(i+1)
	return t.text == t.word && !t.is(functionWords|adjectives) && !t.isGerund() && !t.isPast() && !IsPlural(t.word) &&
		t.word != "gonna" && t.word != "wanna" && t.word != "gotta" && t.word != "kinda" && next.is(followers) && !next.pauses()
}

func (r *retelling) inflect(i int, plural bool) {
	t := &r.tokens[i]
	form := t.text
	if forms, found := agreements[t.word]; found {
		form = forms[0]
		if plural {
			form = forms[1]
		}
	} else if !plural && !t.is(modals|auxiliaries) {
		form = thirdPerson(t.word)
	}
	if t.isCapitalised() {
		form = SentenceCase(form)
	}
	t.text = form
}

// agreeRest follows a subject's first verb to any that are joined to it: "I draw my sword and charge".
func (r *retelling) agreeRest(from int, plural bool, first string) bool {
	if plural {
		return true
	}
	governed := classes[first]&modals != 0 || agreements[first][1] == "do" || agreements[first][1] == "don't"
	describes := first == "be" || agreements[first][1] == "are" || agreements[first][1] == "were"
	crowded := classes[first]&reporting != 0 // another subject may have come between
	for i := from + 1; !r.at(i).opens; i++ {
		t := r.tokens[i]
		if found, ok := r.personalAt(i); ok && found.form == asSubject {
			break
		}
		joint := r.at(i - 1)
		joined := !t.quoted && (t.pauses() || joint.is(coordinators)) && !t.is(coordinators)
		if joined {
			i = r.pastAdverbs(i)
			t = r.at(i)
		}
		isVerb := t.is(verbs) && !t.is(things) || t.isVerb() && !t.isNoun() && !t.isQuality() && !t.isManner() || agreements[t.word][0] != "" || r.looksLikeVerb(i, determiners|objects) && t.word != ""
		switch {
		case t.opens:
			return true
		case !joined:
			governed = governed || joint.word == "to" && t.is(verbs)
			crowded = crowded || t.is(subordinators)
		case isVerb && crowded:
			return false
		case isVerb && (!governed || joint.word == "but" || joint.word == "then"):
			r.inflect(i, false)
		case t.is(determiners|subjects|subordinators) || t.isCapitalised():
			crowded = true
		case !isVerb && !describes && !governed && joint.is(coordinators) && r.mightBeVerb(i):
			return false
		}
	}
	return true
}

func (r *retelling) mightBeVerb(i int) bool {
	t := r.tokens[i]
	if t.is(things) {
		return t.is(verbs) || t.word == "bow" || t.word == "head" || t.word == "back"
	}
	return t.class == 0 && !t.isPast() && !t.isGerund() && !IsPlural(t.word)
}
