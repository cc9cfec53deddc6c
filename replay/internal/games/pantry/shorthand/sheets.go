package shorthand

import (
	"maps"
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/notes"
)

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
	maps.Copy(command, figures)
	command["abilities"] = scores
	r.Play("adventurer.create", command)
	if others != nil {
		r.Play("note.add", notes.Fields{"character": s.Name, "text": notes.Join(others)})
	}
	return true
}

var monsterFields = map[string]string{"hp": "hp", "hd": "hit_dice", "ac": "armour_class", "ml": "morale", "morale": "morale"}

// makeMonsters plays each "3 goblins (HP 4)", and returns the line without the brackets.
func makeMonsters(r *notes.Reader, line notes.Phrase) (_ notes.Phrase, isMade bool) {
	for open := 0; open < line.Len(); open++ {
		if line.At(open).Key != "(" {
			continue
		}
		start, end := notes.NameStart(line, open), line.Closing(open)
		within := line.Cut(open+1, end)
		if start == open || !within.Has("hp hd") {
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
