package foundry

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

// A system reads the messages of one game system, or of a module that replaces them. It goes by
// flags and classes, which are the same in every language, and leaves what they do not say to the roll's label.
type system struct {
	// A message is the system's if it has one of these flags, or an element of one of these classes.
	flags, classes []string
	// storesAll is set if dice that its cards only show may be another message's, so that they are reported and not counted.
	storesAll bool
	read      func(*card)
}

// Modules come before the system that they build on.
var systems = []system{beyond20, midiQOL, dnd5e, pf2e, pf1, lancer, coc7}

func systemOf(c *card) system {
	for _, s := range systems {
		if slices.ContainsFunc(s.flags, func(flag string) bool { return len(c.flags.at(flag)) > 0 }) || len(s.classes) > 0 && c.find(s.classes...) != nil {
			return s
		}
	}
	return system{}
}

// A card is a message while it is being read.
type card struct {
	reading
	document, flags object
	content, flavor *markup.Node
	rolls           []found
	// title begins the label of each roll.
	title string
}

func (c *card) find(classes ...string) *markup.Node { return c.content.First(markup.Class(classes...)) }

// did gives each roll an act like this one, or gives it to the card if that has no roll.
func (c *card) did(act events.Act) {
	if len(c.rolls) == 0 {
		c.Act = new(act)
	}
	for i := range c.rolls {
		c.rolls[i].Act = new(act)
	}
}

func (c *card) acts() (acts []*events.Act) {
	for _, roll := range c.rolls {
		acts = append(acts, roll.Act)
	}
	return slices.DeleteFunc(append(acts, c.Act), func(act *events.Act) bool { return act == nil })
}

// readCore reads what Foundry itself says, whatever the system.
func (c *card) readCore() {
	switch core := c.flags.at("core"); {
	case core.is("initiativeRoll") && len(c.rolls) > 0:
		c.did(events.Act{Kind: events.ActInitiative})
	case core["RollTable"] != nil, len(c.rolls) > 0 && c.find("table-draw") != nil:
		c.did(events.Act{Kind: events.ActOther})
	}
	for _, act := range c.acts() {
		if c.token != "" {
			act.Token = c.document.at("speaker").text("scene") + "." + c.token
		}
	}
}

// An aim is one target of an act. If the message does not name it, another may.
type aim struct {
	act *events.Act
	events.ActTarget
	id string
	// unseen is set if players were not shown the name, which may be the true one of someone in disguise.
	unseen bool
}

// aimAt adds a target, by a UUID such as Scene.x.Token.y or a bare id.
func (c *card) aimAt(act *events.Act, uuid, name string, result events.ActResult) {
	c.aims = append(c.aims, aim{act: act, ActTarget: events.ActTarget{Name: name, Result: result}, id: idIn(uuid)})
	c.call(idIn(uuid), name)
}

// call notes what the message calls a token or an actor.
func (c *card) call(id, name string) {
	if c.names == nil {
		c.names = map[string]string{}
	}
	c.names[id] = name
}

func idIn(uuid string) string {
	if _, token, has := strings.Cut(uuid, "Token."); has {
		uuid, _, _ = strings.Cut(token, ".")
	}
	return uuid[strings.LastIndexByte(uuid, '.')+1:]
}

// naturalD20 returns the face of the d20 that counted, or 0.
func naturalD20(roll found) int {
	for _, die := range roll.Dice {
		if die.Size == 20 && !die.Dropped {
			return int(die.Face)
		}
	}
	return 0
}

func succeeded(did bool) events.ActResult {
	if did {
		return events.ActSuccess
	}
	return events.ActFailure
}
