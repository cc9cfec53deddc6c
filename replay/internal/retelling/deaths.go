package retelling

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
)

// A death is where a text says that someone died.
type death struct {
	// at is the place of the word that says so, and victim that of the word for who died, or -1 if there is none.
	at, victim int
}

const (
	killed = `killed|slew|murdered|beheaded|decapitated|executed|slaughtered|butchered|massacred|strangled|assassinated|hanged|lynched|drowned|suffocated|` +
		`asphyxiated|guillotined|garrotted|crucified|electrocuted|disembowelled|disemboweled|devoured`
	harmed = `bled|burned|burnt|froze|frozen|starved|choked|stung|beat|beaten|stabbed|hacked|crushed|trampled|mauled|clubbed|bludgeoned|stoned|kicked|shot|` +
		`gored|bitten|pecked|flogged|whipped|battered|tortured|scalded|roasted|poisoned|dashed|put|squeezed|torn|cut|savaged|smothered|throttled`
)

var (
	// told are ways to say that a person or a beast died.
	told = phrasebookOf(`
		died|perished|expired|succumbed; ` + killed + `|slain X; ` + killed + `|slain $
		dead|lifeless $; dead of|within; stone dead; left|struck|shot|found|stretched|laid X stone? dead|lifeless $
		` + harmed + ` to death; ` + harmed + ` X to death; burned|burnt|eaten|swallowed|boiled alive; burned|ate X alive
		fell|plunged|plummeted|went|tumbled|leapt|dropped|dragged|swept .. to 's death|deaths|doom; sent|hurled|threw|flung|dragged|pushed X .. to 's death|deaths|doom
		breathed|gasped 's last; drew|took|gave|breathed 's last|final breath; was no longer among the living; breathed no more; stopped|ceased breathing; gave up the ghost; passed away
		bled out $; lost|gave 's life|lives; laid down 's life|lives; paid .. with 's life|lives; met 's end|death|maker|doom; met a|an|his|her sticky|bloody|grisly|violent|untimely end; cost X 's life|lives
		took|ended|claimed|snuffed|cost out? X's own? life|lives; claimed|took the life|lives of X; life|breath left|fled X for good|ever
		life left|fled X; life went|ran|drained|ebbed|bled|leaked out? of|from X; choked|crushed|squeezed|throttled|shook|wrung the life out? of|from X
		did|had not survived; did|had not lived to|through|out|until|till; did not last the night|day|hour|winter; never lived to
		mortally|fatally wounded|hurt|stabbed|struck|injured X; mortally|fatally wounded|hurt|stabbed|struck|injured $
		slit|cut|opened|slashed X's throat; tore|ripped out X's throat|heart; tore|ripped X's throat|heart out
		broke|snapped|wrung X's own? neck; X's neck broke|snapped; X's neck|throat was broken|cut|slit
		took|struck|cut|lopped|hacked|swept|sliced|chopped|bit|tore off X's head; took|struck|cut|lopped|hacked|swept|sliced|chopped|tore X's head clean? off|from
		had X's head off; had X hanged|beheaded|executed|killed|strangled|drowned; X's head came off; severed X's head; X's head rolled across|away|into|from|down; caved|stove|staved in X's skull; crushed|split|clove|cleaved X's skull; dashed .. X's brains
		X's heart gave out|way; X's heart stopped for good|ever; X's heart stopped|ceased beating; X's corpse|corpses|carcass|funeral|grave|pyre|murder|remains|ashes|killer|murderer
		X's death|deaths; X's life ended|ebbed; X's life ran|bled|drained out|away; X's lifeless|dead body|bodies|eyes|form|hand|fingers; X's dying breath|words; X's body .. cold|lifeless|buried|burned|washed|floated|found
		corpse|corpses|carcass|funeral|death|deaths|murder|remains of X; lifeless|dead body|bodies of X; lifeless X
		buried|burned|found|carried|recovered|dragged|wrapped|covered|hid|left X's body|bodies; among the dead|fallen|slain; was|were a? corpse|corpses
		dug .. grave|graves for X; laid|lowered|put X to|in|into the|a|his|her|their? shallow? rest|grave|earth; put X to the sword
		shot|killed|hanged|drowned|poisoned himself|herself|themselves`)
	// hinted are ways that may mean less, unless they are said of someone in the cast.
	hinted = phrasebookOf(`
		never|not woke|rose|moved|stirred|breathed|surfaced up? again|more; never spoke again .; never woke|surfaced|resurfaced
		blew|blasted X apart; blew|blasted|hacked|burned|burnt X to pieces|bits|atoms|ash|ashes
		cut|clove|sliced|bit X in two|half; ate X .; eaten by
		strung X up; X's head .. on a spike|pike|pole; X's days were over|done .
		sent X to hell; sent X to meet; slipped away in 's sleep; lay still for good|ever; X's heart burst .
		shot|took X between the eyes; carried X off by fever|sickness|plague
		never got|came back? up; did not get|come back? up again; did not wake|rise $; never opened 's eyes; closed 's eyes for the? last|good|ever
		X's eyes closed for the? last|good|ever; light left|fled X's eyes; light went|faded|died out? of|from|in X's eyes; rose|moved|stirred no more; was no more $
		was the end|death of X; made|put an end of|to X; finished X off|for; finished off X; dispatched|despatched X with .. blow|stroke|thrust|shot|blade|sword|knife|dagger|axe|spear; buried|mourned|cremated X; mourned|grieved for X
		was buried|cremated|mourned; tore|ripped X apart; tore|ripped X to|limb pieces|shreds|from; had no pulse; last .. X would? ever did|saw|see|said|heard|drew
		would not|never live to|through; would never wake|rise again; did not make it out? alive; did not make it out? .; was no longer breathing; X's heart failed $; lay|lying cold and still|stiff; lay|lying still|stiff and cold
		froze|frozen solid; kicked the bucket; bit the dust; did away with X; lost 's head to .. axe|block|sword|headsman; went to the gallows|block|scaffold
		left nothing of X; nothing .. left of X; death came for X
		never to rise|wake|move|stir; passed on .. night|sleep; found X frozen|hanging|hanged|drowned|murdered|strangled; floated face down; found floating face down; drank to the memory of X; drank to X's memory; fever|sickness|plague carried X off; X's eyes .. sightless|lifeless; swallowed X whole|too
		ran|stabbed|shot|pierced|took|speared|struck X through|in the heart; through|pierced|found X's heart; swung|hung|dangled from the|a gallows|gibbet|noose
		sea|river|lake|water|fire|flames|cold|fever|poison|grave claimed X; sea|river|lake|fever|plague took X $; death took|found|claimed X; went to 's grave|ancestors|fathers; joined 's ancestors; late X
		was gone before|by .. reach|reached|help|morning|dawn; died|dead|killed|drowned .. X was? among them; ended X $; X's widow|widower; X's wound|wounds|injuries proved|was|were fatal|mortal`)
	// traces say that someone died, and not who.
	traces = phrasebookOf(`
		corpse|corpses|funeral $; dead man|men|woman|women|body|bodies; fatal|mortal|killing blow|wound|stroke|thrust|shot; proved|was fatal|mortal
		no survivors; none|nobody .. survived; left .. alive $`)
	// figures begin as a death does, and are none.
	figures = phrasebookOf(`
		died|die of|from|with shame|embarrassment|boredom|laughter|envy|curiosity; died a little|thousand; died laughing|inside|down|away|out; died .. in|on 's heart|breast|throat|lips|eyes
		dead to|against|or; dice; shot himself|herself|themselves in|through the foot|leg|hand|arm; dead on 's feet; dead in 's|the tracks|water; drowned out; drowned X out; drowned X? in|with .. noise|laughter|questions|kisses|paperwork|words|praise
		buried X in|under|beneath; buried himself|herself; devoured X with; killed X with kindness; was buried in|under|beneath|to|up; eaten alive by
		succumbed to .. sleep|charm|charms|temptation|curiosity|flattery|greed|despair|panic|laughter|tears
		gave 's life to; drowned to; dead .. years|winters|centuries; X's death grip|glare|stare|wish|warrant|sentence|song; X's heart failed him|her
		X's grave face|voice|eyes|look|expression|manner|nod|tone`)
	// beforeDead are the verbs after which "dead" is said of the subject.
	beforeDead = verbsOf("was were been lay lying fell dropped collapsed slumped toppled sank crumpled pitched found left struck shot hung floated sprawled keeled")
)

// victimsAt returns the places of those whose deaths the words from a place on tell. One is -1 if they do not say whose.
func (r reading) victimsAt(i int) []int {
	root := r[i].root
	if r[i].quote != 0 || told[root] == nil && hinted[root] == nil && traces[root] == nil {
		return nil
	}
	places := told.about(r, i)
	isAboutAny := len(places) > 0
	if root == "dead" && isAboutAny && r.before(i).isSomeone && !r.isOwner(i-1) {
		places[0] = i - 1
	}
	victims := slices.DeleteFunc(places, func(who int) bool { return !r.isSomeone(who) && r.at(who).word != "his" || !r.canBeVictim(i, who) })
	for _, who := range hinted.about(r, i) {
		if p := r.at(who).means; p != nil && !p.isStranger && r.canBeVictim(i, who) && !r.isByFigure(i) {
			victims = append(victims, who)
		}
	}
	if !isAboutAny && len(victims) == 0 && len(traces.about(r, i)) > 0 && !r.clause(i).has(similes) {
		victims = []int{-1}
	}
	if len(victims) == 0 || !r.canTellDeath(i) {
		return nil
	}
	// "Wick and Gorse died" tells two.
	if victims[0] >= 0 && victims[0] == r[i].subject {
		victims = append(victims, r.subjects(i)[1:]...)
	}
	return victims
}

var (
	similes = setOf("as than")
	// harmless things tear and swallow people only in a manner of speaking.
	harmless = setOf("grief doubt guilt fear shame remorse worry envy dark darkness night fog mist crowd shadows")
)

// isByFigure spots "grief tore her apart" and "torn apart by grief".
func (r reading) isByFigure(verb int) bool {
	const reach = 3
	for by := verb + 1; by <= verb+reach; by++ {
		if r.at(by).word == "by" {
			return harmless[r.at(r.phraseEnd(by+1)).word]
		}
	}
	return harmless[r.at(r[verb].subject).word]
}

func (r reading) canTellDeath(i int) bool {
	word, before := r[i].word, r.before(i)
	switch {
	case isGerund(word) && !r[i].pauses && before.word != "and" && !r.isOwner(i-1):
		// "Bent on killing Vael" is only an aim.
		return false
	case word == "death" && possessives[before.word] && (r.before(i-1).word == "to" || r.before(i-1).word == "of"):
		// One may go to one's death and come back.
		return false
	case before.word == "the" && word != "life" && (isPast(word) || word == "dead") && traces[word] == nil, before.word == "for" && word == "dead", before.word == "as":
		return false
	case (word == "dead" || word == "lifeless") && r.at(i+1).pauses || word == "dead" && isSmall(r.at(i+1).word):
		if !r[i].pauses && !r.clause(i).has(beforeDead) && r.at(r.phraseStart(i-1)-1).word != "with" && before.word != "and" || before.word == "the" || before.word == "stopped" {
			return false
		}
	}
	return !r.isHedged(i) && len(figures.about(r, i)) == 0
}

var passives = setOf("was were been is are being got gets lay")

// canBeVictim rules out a subject who is only "bleeding out", or is the killer, as in "she killed again".
func (r reading) canBeVictim(i, who int) bool {
	switch t := r[i]; {
	case who > i || r.isOwner(who):
		return true
	case isGerund(t.word):
		return false
	case strings.HasSuffix(r.after(i).word, "self"):
	case onlyDoneToOthers[t.word] || t.word == "fatally" || t.word == "mortally":
		return t.pauses || r.clause(i).has(passives) || r.after(i).word == "by"
	case t.word == t.root && english.IsFinite(t.word+"s") && !t.isVerb:
		// A bare verb may be a noun: "the kill".
		return r.before(i).word == "they" || auxiliaries[r.before(i).word]
	}
	return true
}

var onlyDoneToOthers = verbsOf("killed slew murdered beheaded decapitated executed slaughtered butchered massacred strangled assassinated lynched devoured")

// deaths returns those that a text tells outside its speeches.
func (r reading) deaths() (found []death) {
	for i := range r {
		for _, victim := range r.victimsAt(i) {
			found = append(found, death{i, victim})
		}
	}
	return found
}
