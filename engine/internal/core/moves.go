package core

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

const groupJournal = "Journal"

// Moves returns the shared moves. Those of a type that the seat may not send are for the caller to drop.
func Moves(d *decide.Decision) []decide.Move {
	return slices.Concat(journalMoves(d), sceneMoves(d), castMoves(d), []decide.Move{openThreadMove(), placeMove()}, disputePrompt(d), undoMoves(d), tableMoves(d))
}

// voiceFields ask who narration is by, and who speaks.
func voiceFields(d *decide.Decision, voices []*projections.Character) (who, speaker decide.Field) {
	who = decide.Choice.Ask("character", "As", decide.CharacterOptions(voices)...)
	if d.Ruleset.NewNames {
		who = decide.Line.Ask("character", "Who")
		for _, c := range voices {
			who.Options = append(who.Options, decide.Option{Value: c.Name, Label: c.Name})
		}
	}
	speaker = who.Needed()
	if len(voices) > 0 && !d.IsGM() {
		speaker.Default = who.Options[0].Value
		who.Default = speaker.Default
	}
	if who.Kind == decide.Choice {
		who.Hint, speaker.Hint = "No character", "Who speaks?"
	}
	return who, speaker
}

func journalMoves(d *decide.Decision) []decide.Move {
	who, speaker := voiceFields(d, d.AtHand(d.Holds))
	secret, ooc := decide.Flag.Ask("secret", "Secret"), decide.Flag.Ask("ooc", "Table talk").Folded()
	dice := decide.Line.Ask("dice", "Dice").Like("2d6+3").Needed()
	for _, notation := range []string{"d20", "d6", "2d6", "3d6", "d4", "d8", "d10", "d12", "d100", "4dF"} {
		dice.Options = append(dice.Options, decide.Option{Value: notation, Label: notation})
	}
	// A slip in a typed name must not make a character.
	var known decide.Settled
	if d.Ruleset.NewNames {
		known = decide.Settled{"known_names": true}
	}
	moves := []decide.Move{decide.NewMove(groupJournal, "Narrate", "narrate", known, decide.Text.Ask("text", "Narration").Like("What happens?").Needed(), who, secret, ooc)}
	if len(speaker.Options) > 0 || d.Ruleset.NewNames {
		moves = append(moves, decide.NewMove(groupJournal, "Say", "say", known, decide.Text.Ask("text", "Speech").Like("What is said?").Needed(), speaker, secret, ooc))
	}
	total := decide.Number.Ask("result", "Total alone").Folded().If(d.State.Settings.TypedDice)
	return append(moves, decide.NewMove(groupJournal, "Roll", "roll", known, dice, who, secret, decide.Line.Ask("for", "What for").Folded(), d.FacesField(), total))
}

func sceneMoves(d *decide.Decision) []decide.Move {
	if !d.IsGM() || busy(d) != nil {
		return nil
	}
	move := func(label, commandType string, fields ...decide.Field) decide.Move {
		return decide.NewMove(decide.GroupScene, label, commandType, nil, fields...)
	}
	isOpen := d.State.OpenScene() != nil
	moves := []decide.Move{move("Frame a scene", "scene.frame", frameFields(d)...).UrgentIf(!isOpen)}
	if isOpen {
		moves[0].Hint = "This ends the scene that is open."
		moves = append(moves,
			move("End the scene", "scene.end", decide.Text.Ask("text", "Closing words")),
			move("Set the scene aside", "scene.suspend").Advised("For when the party splits. It is resumed just as it stands."))
	}
	for _, scene := range d.State.Suspended {
		moves = append(moves, decide.NewMove(decide.GroupScene, "Resume “"+scene.Title+"”", "scene.resume", decide.Settled{"scene": scene.ID}).UrgentIf(!isOpen))
	}
	moves = append(moves,
		move("Cut scene", "scene.cut", decide.Text.Ask("text", "Meanwhile").Needed()).Advised("A few lines that carry the story on. It ends the open scene."),
		move("Start a session", "session.start", decide.Line.Ask("title", "Title"), decide.Date.Ask("date", "Played on another day").Folded()))
	if inSession(d.State) {
		moves = append(moves, move("End the session", "session.end", decide.Line.Ask("title", "Its title").From(d.State.Session.Title)))
	}
	return moves
}

func frameFields(d *decide.Decision) []decide.Field {
	where := decide.Line.Ask("where", "Where").Inspired("places")
	for _, place := range d.State.Map.Places {
		where.Options = append(where.Options, decide.Option{Value: place.Name, Label: place.Name})
	}
	everyone := d.AtHand(func(*projections.Character) bool { return true })
	heroes, _ := (&frameScene{}).cast(d) // Only a named cast can be refused.
	return []decide.Field{
		decide.Line.Ask("title", "Title").Needed(),
		decide.Text.Ask("text", "Set the scene"),
		where,
		decide.Line.Ask("goal", "What they want").Like("steal the tide-table"),
		decide.Choices.Ask("cast", "Who is there", decide.CharacterOptions(everyone)...).From(heroes).Folded(),
	}
}

func castMoves(d *decide.Decision) []decide.Move {
	moves := []decide.Move{decide.NewMove(decide.GroupCast, "Name a bystander", "bystander.create", nil,
		append([]decide.Field{decide.Line.Ask("name", "Name").Inspired("names").Needed()}, decide.PersonaFields()...)...)}
	scene := d.State.OpenScene()
	if scene == nil {
		return moves
	}
	for _, way := range []struct {
		label, commandType string
		fits               func(*projections.Character) bool
	}{
		{"Enter the scene", "scene.enter", func(c *projections.Character) bool { return d.Holds(c) && !scene.Has(c.ID) }},
		{"Leave the scene", "scene.leave", func(c *projections.Character) bool { return d.Holds(c) && scene.Has(c.ID) && engaged(d, c) == nil }},
	} {
		if options := decide.CharacterOptions(d.AtHand(way.fits)); len(options) > 0 {
			moves = append(moves, decide.NewMove(decide.GroupCast, way.label, way.commandType, nil,
				decide.Choice.Ask("character", "Who", options...).Needed(), decide.Line.Ask("text", "How")))
		}
	}
	return moves
}

func placeMove() decide.Move {
	return decide.NewMove(decide.GroupMap, "Mark a place", "map.place", nil,
		decide.Line.Ask("name", "Name").Inspired("places").Needed(), decide.Point.Ask("", "Tap where it lies").Needed(), decide.Line.Ask("about", "In a phrase"))
}

func tableMoves(d *decide.Decision) []decide.Move {
	if d.State.Closed {
		return []decide.Move{decide.NewMove(decide.GroupTable, "Reopen the campaign", "campaign.reopen", nil).UrgentIf(true)}
	}
	settings := d.State.Settings
	heroes := decide.Choice.Ask("real_dice", "The heroes' dice", decide.Option{Value: false, Label: "Skald rolls"}, decide.Option{Value: true, Label: "Real dice"})
	typed := decide.Choice.Ask("typed_dice", "Real dice, typed in",
		decide.Option{Value: true, Label: "Allowed", Fields: []decide.Field{heroes.From(settings.RealDice).Needed()}}, decide.Option{Value: false, Label: "Forbidden"})
	foes := decide.Choice.Ask("foe_dice", "Foes' dice",
		decide.Option{Value: events.FoeDiceServer, Label: "Skald rolls"}, decide.Option{Value: events.FoeDiceTable, Label: "I type them in"})
	return []decide.Move{
		decide.NewMove(decide.GroupTable, "Rename my seat", "seat.rename", decide.Settled{"seat": d.Seat.ID}, decide.Line.Ask("to", "Your name").From(d.Seat.Name).Needed()),
		decide.NewMove(decide.GroupTable, "Dice settings", "campaign.configure", nil,
			typed.From(settings.TypedDice).Needed(), foes.From(settings.FoeDice).Needed().If(d.Ruleset.HasFoeDice)),
		decide.NewMove(decide.GroupTable, "Close the campaign", "campaign.close", nil, decide.Text.Ask("text", "Last words")).
			Advised("Play stops and it leaves the list. Nothing is lost, and it can be reopened."),
	}
}
