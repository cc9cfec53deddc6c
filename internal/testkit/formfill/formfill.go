// Package formfill answers a move's form at random, as a person might, for tests of the moves that rulesets offer.
package formfill

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"

	"github.com/skald-journal/skald/engine"
)

// field and option are a form as a page reads it.
type field struct {
	Name, Key, Kind string
	Required        bool
	Options         []option
	Default, Value  any
	Dice            []int
}

type option struct {
	Value  any
	Dice   []int
	Fields []field
}

// Fill returns the move's command with every required field answered, and some of the others.
// Numbers keep their defaults, since only the rules know what else would do.
func Fill(move engine.Move, random *rand.Rand) ([]byte, error) {
	encoded, err := json.Marshal(move)
	if err != nil {
		return nil, err
	}
	var form struct {
		Command map[string]any
		During  string
		Fields  []field
	}
	if err := json.Unmarshal(encoded, &form); err != nil {
		return nil, err
	}
	(&filler{Rand: random}).answerAll(form.Command, form.Fields)
	if form.During != "" {
		form.Command["during"] = form.During
	}
	// As a person does who is asked whether a name is new.
	delete(form.Command, "known_names")
	return json.Marshal(form.Command)
}

type filler struct {
	*rand.Rand
	// pool holds the dice of what has been chosen.
	pool []int
}

func (f *filler) answerAll(target map[string]any, fields []field) {
	for _, asked := range fields {
		if !asked.Required && asked.Default == nil && f.IntN(2) == 0 {
			continue
		}
		path := strings.Split(asked.Name, ".")
		if asked.Key != "" {
			path = append(path, asked.Key)
		}
		switch answer := f.answer(target, asked); {
		case asked.Kind == "point":
			maps.Copy(target, map[string]any{"x": f.IntN(101), "y": f.IntN(101)})
		case asked.Kind == "key":
			put(target, append(path, answer.(string)), asked.Value)
		case answer != nil && asked.Name != "":
			put(target, path, answer)
		}
	}
}

func (f *filler) answer(target map[string]any, asked field) any {
	switch asked.Kind {
	case "choice":
		return f.pick(target, asked.Options[f.IntN(len(asked.Options))])
	case "choices":
		var values []any
		sure := f.IntN(len(asked.Options))
		for i, offered := range asked.Options {
			if i == sure || f.IntN(3) == 0 {
				values = append(values, f.pick(target, offered))
			}
		}
		return values
	case "flag":
		f.pool = append(f.pool, asked.Dice...)
		return true
	case "faces":
		return f.faces(asked)
	case "number":
		if asked.Default == nil && asked.Required {
			return 1
		}
		return asked.Default
	case "date":
		return "2026-03-14"
	case "lines":
		return []string{f.word()}
	}
	if len(asked.Options) > 0 {
		return asked.Options[f.IntN(len(asked.Options))].Value
	}
	return f.word()
}

func (f *filler) word() string { return fmt.Sprintf("Word%x", f.Uint32()) }

func (f *filler) pick(target map[string]any, picked option) any {
	f.pool = append(f.pool, picked.Dice...)
	if object, isObject := picked.Value.(map[string]any); isObject {
		target = object
	}
	f.answerAll(target, picked.Fields)
	return picked.Value
}

func (f *filler) faces(asked field) any {
	if asked.Default != nil {
		return asked.Default
	}
	dice := asked.Dice
	if dice == nil {
		dice = f.pool
	}
	var faces []int
	for _, sides := range dice {
		faces = append(faces, 1+f.IntN(sides))
	}
	if faces == nil {
		return nil
	}
	return faces
}

func put(target map[string]any, path []string, value any) {
	for _, key := range path[:len(path)-1] {
		inner, isObject := target[key].(map[string]any)
		if !isObject {
			inner = map[string]any{}
			target[key] = inner
		}
		target = inner
	}
	target[path[len(path)-1]] = value
}
