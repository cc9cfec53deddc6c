// Package shorthand reads the notes of an old-school game: adventurers, monsters, checks, hits and wounds.
package shorthand

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/notes"
)

// Game is the game's part in reading notes.
var Game = notes.Game{
	Ruleset: events.RulesetPantry, Sheet: sheet, Read: read, Speaker: "bystander.create", Telltales: "dc",
	Reword: func(e *events.Event, words string) string {
		switch e.Data.(type) {
		case *events.PantryChanged, *events.StakesSet:
			return ""
		}
		return words
	},
	Help: []notes.Help{
		{Write: "Ana = Ash, she. fighter, STR 15, HP 8", Means: "An adventurer. Other scores are 10."},
		{Write: "3 goblins (HP 4, AC 13) leap out", Means: "Monsters."},
		{Write: "Ash str check 5 to force the door", Means: "A check, with the face that fell."},
		{Write: "Ash save 14 vs poison", Means: "A saving throw."},
		{Write: "Ash hits goblin 2 for 4", Means: "A hit, and its damage."},
		{Write: "Ash takes 3 from a pit", Means: "A wound. “Ash heals 2” mends one."},
	},
}

var abilities = strings.Fields("strength dexterity constitution intelligence wisdom charisma")

func abilityOf(w notes.Word) string {
	if at := slices.IndexFunc(abilities, func(name string) bool { return w.Key == name || w.Key == name[:3] }); at >= 0 {
		return abilities[at]
	}
	return ""
}

const classes = "fighter cleric thief magic-user"

func sheet(r *notes.Reader, s notes.Sheet) bool {
	figures, scores := notes.Fields{"as_written": true}, map[string]int{}
	var about, others []notes.Phrase
	for _, clause := range s.Rest {
		stats, isKept := notes.Stats(clause), true
		if clause.Len() == 1 && clause.At(0).Is(classes) {
			figures["class"] = clause.At(0).Key
		} else if stats == nil {
			about = append(about, clause)
		}
		for _, stat := range stats {
			switch name := stat.Name; {
			case abilityOf(name) != "":
				scores[abilityOf(name)] = stat.Value
			case name.Is("hp xp level coins"):
				figures[name.Key] = max(stat.Value, stat.Max)
			case name.Is(classes):
				figures["class"], figures["level"] = name.Key, stat.Value
			default:
				isKept = false
			}
		}
		if !isKept {
			others = append(others, clause)
		}
	}
	if !s.IsSure && (s.Player == "" && figures["class"] == nil || figures["hp"] == nil) {
		return false
	}
	command := s.Persona(about)
	for name, value := range figures {
		command[name] = value
	}
	command["abilities"] = scores
	r.Play("adventurer.create", command)
	if others != nil {
		r.Play("note.add", notes.Fields{"character": s.Name, "text": notes.Join(others)})
	}
	return true
}

func read(r *notes.Reader, line notes.Phrase) bool {
	line, isMade := makeMonsters(r, line)
	moved := r.Sentences(line, func(sentence notes.Phrase) (notes.Phrase, bool) {
		clauses := sentence.Split(notes.SentenceEnds + " , /")
		if len(clauses) == 0 {
			return sentence, false
		}
		if who, length := r.Named(clauses[0], 0); who != nil && who.Creature != nil {
			deed, next := clauses[0].From(length).Trim(), sentence.After(clauses[0]).Trim().At(0)
			if rest := sentence.After(clauses[0]).Trim(); next.Is(notes.Verdicts) && rest.At(1).Kind == notes.Mark && attempt(r, who, deed, next) {
				return rest.From(1), true
			}
			if attempt(r, who, deed, next) || wound(r, who, deed) || hit(r, who, deed, next) {
				return sentence.After(clauses[0]), true
			}
		}
		roll, found := r.RollIn(clauses[0])
		if !found {
			return sentence, false
		}
		if rest := r.Record(roll, clauses[0]); rest.Len() > 0 {
			return sentence.From(sentence.PlaceOf(rest)), true
		}
		return sentence.After(clauses[0]), true
	})
	if isMade && !moved {
		r.DoubtNarration(line)
		r.Narrate(line.Text())
	}
	return isMade || moved
}

var monsterFields = map[string]string{"hp": "hp", "hd": "hit_dice", "ac": "armour_class", "ml": "morale", "morale": "morale"}

// makeMonsters plays each "3 goblins (HP 4)", and returns the line without the brackets.
func makeMonsters(r *notes.Reader, line notes.Phrase) (_ notes.Phrase, isMade bool) {
	for open := 0; open < line.Len(); open++ {
		start, end := notes.NameStart(line, open), line.Closing(open)
		within := line.Cut(open+1, end)
		if line.At(open).Key != "(" || start == open || !within.Has("hp hd") {
			continue
		}
		name := line.Cut(start, open)
		if who := r.Whole(name); who != nil && who.Proper {
			continue
		}
		command, others := notes.Fields{"name": name.Text()}, []notes.Phrase{}
		if count := line.CountBefore(start); count > 1 {
			command["count"], command["name"] = count, english.Singular(name.Text())
		}
		for _, clause := range within.Split(notes.ClauseEnds) {
			stats := notes.Stats(clause)
			// An armour class below 10 is on the older scale, which runs the other way.
			stats = slices.DeleteFunc(stats, func(s notes.Stat) bool { return monsterFields[s.Name.Key] == "" || s.Name.Is("ac") && s.Value < 10 })
			for _, stat := range stats {
				command[monsterFields[stat.Name.Key]] = stat.Value
			}
			if 2*len(stats) < clause.Len() {
				others = append(others, clause)
			}
		}
		r.Begin()
		r.Play("monster.create", command)
		if len(others) > 0 {
			r.Play("narrate", notes.Fields{"text": name.Text() + ": " + notes.Join(others), "secret": true, "ooc": true})
		}
		line, isMade = line.Without(open, end+1), true
	}
	return line, isMade
}

// attempt plays "str check 5 to force the door" or "save 14 vs poison". Next is the word after its clause.
func attempt(r *notes.Reader, who *projections.Character, deed notes.Phrase, next notes.Word) bool {
	whole, ability := deed, abilityOf(deed.At(0))
	if ability != "" {
		deed = deed.From(1)
	}
	face := slices.IndexFunc(deed.Words, func(w notes.Word) bool { return w.Kind == notes.Number })
	if face < 0 || !deed.At(0).Is("check checks save saves") || deed.Has("dc") || deed.At(face+1).Is(notes.Versus) && deed.At(face+2).Kind == notes.Number {
		return false
	}
	faces, end := []int{}, face
	for ; deed.At(end).Kind == notes.Number; end++ {
		faces = append(faces, deed.At(end).Value)
	}
	// "Saves 3 children" is no roll.
	if deed.At(end).Kind == notes.Letters && !deed.At(end).Is("to for "+notes.Versus+" "+notes.Verdicts) {
		return false
	}
	aim := deed.Without(face, end).From(1).Trim()
	if last := aim.At(aim.Len() - 1); last.Is(notes.Verdicts) {
		aim, next = aim.Cut(0, aim.Len()-1), last
	}
	if aim.At(0).Is("to for " + notes.Versus) {
		aim = aim.From(1)
	}
	r.InScene()
	isOverruled := false
	play := func() {
		if command := (notes.Fields{"character": who.ID, "ability": ability}); deed.At(0).Is("save saves") {
			command["against"], command["faces"] = cmp.Or(aim.Text(), "harm"), map[string][]int{"save": faces}
			r.Play("save.roll", command)
		} else {
			command["stakes"], command["faces"] = cmp.Or(aim.Text(), "pass a test of "+cmp.Or(ability, "skill")), map[string][]int{"task": faces}
			r.Play("task.check", command)
		}
	}
	if next.Is(notes.Verdicts) {
		r.Try(func() bool {
			play()
			isOverruled = !r.Failed() && succeeded(r.Played()) == strings.HasPrefix(next.Key, "fail")
			return false
		})
	}
	if !isOverruled {
		play()
		return true
	}
	r.Doubt("By the rules in force, this roll goes the other way. The table's word stands, and it is kept as a plain roll.")
	r.Play("roll", notes.Fields{"character": who.ID, "result": faces[0], "for": strings.TrimSuffix(whole.Text(), " "+next.Text) + " (" + next.Text + ", against the book)"})
	return true
}

func succeeded(played []*events.Event) (success bool) {
	for _, e := range played {
		if task, is := e.Data.(*events.TaskResolved); is {
			success = task.Success
		}
	}
	return success
}

const damageWords = "dmg damage hp"

// wound plays "takes 3 from a pit", "-3 hp" or "heals 2".
func wound(r *notes.Reader, who *projections.Character, deed notes.Phrase) bool {
	amount, rest, isHealing := deed.At(1), deed.From(2), deed.At(0).Is("heals healed regains")
	if first := deed.At(0); first.Kind == notes.Signed && deed.At(1).Is(damageWords) {
		amount, rest, isHealing = first, deed.From(1), first.Value > 0
	} else if amount.Kind != notes.Number || !isHealing && !first.Is("takes took loses lost") {
		return false
	}
	if rest.At(0).Is(damageWords) {
		rest = rest.From(1)
	} else if rest.Len() > 0 && !rest.At(0).Is("from by (") {
		return false
	}
	if rest.At(0).Is("from by") {
		rest = rest.From(1)
	}
	points, cause := fmt.Sprint(max(amount.Value, -amount.Value)), strings.Trim(rest.Text(), "()")
	if r.InScene(); isHealing {
		r.Play("healing.give", notes.Fields{"characters": []string{who.ID}, "amount": points, "cause": cause})
	} else {
		r.Play("damage.deal", notes.Fields{"characters": []string{who.ID}, "damage": points, "cause": cmp.Or(cause, "a wound")})
	}
	return true
}

// hit plays "hits goblin 2 for 4". The table has judged that it landed, so it needs no turn and no attack roll.
func hit(r *notes.Reader, who *projections.Character, deed notes.Phrase, next notes.Word) bool {
	end := deed.Len()
	if deed.At(end - 1).Is(damageWords) {
		end--
	}
	target := r.Whole(deed.Cut(1, end-2))
	isBlow := deed.At(0).Is("hit bit shot") || deed.At(0).Kind == notes.Letters && english.Predicate(deed.At(0).Key+" it") && end < deed.Len() || deed.At(0).Is("hits bites stabs shoots claws strikes")
	if !isBlow || target == nil || target.Creature == nil || !deed.At(end-2).Is("for") || deed.At(end-1).Kind != notes.Number {
		return false
	}
	r.InScene()
	r.Narrate(who.Name + " " + deed.Cut(0, end-2).Text())
	cause := english.Possessive(who.Name, false)
	r.Play("damage.deal", notes.Fields{"characters": []string{target.ID}, "damage": fmt.Sprint(deed.At(end - 1).Value), "cause": cause + " blow"})
	if next.Is("dead dies kills killed") && r.State.Character(target.ID).Status == "" {
		r.Doubt("By its sheet, " + target.Name + " is still alive. Give more damage here, or fewer hit points where it is first named.")
	}
	return true
}
