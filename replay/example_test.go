package replay_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay"
)

func ExampleVerify() {
	archive, err := os.ReadFile("../docs/vectors/archive.jsonl")
	if err != nil {
		log.Fatal(err)
	}
	verify := func(file []byte) *replay.Verification {
		return replay.Verify(io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))), nil)
	}
	fmt.Println(verify(archive).OK)

	forged := verify(bytes.Replace(archive, []byte(`"title":"`), []byte(`"title":"Not `), 1))
	fmt.Println(forged.OK, forged.Fault.Seq)
	// Output:
	// true
	// false 1
}

func ExampleWriteStory() {
	campaign := replay.NewDraft(nil, engine.NewChance([32]byte{}, ""))
	err := campaign.Script([]byte(`
		{"type":"campaign.create","title":"Long Haul","ruleset":"freeform"}
		{"type":"session.start","date":"2026-05-01"}
		{"type":"scene.frame","title":"The Dock","text":"The last ship is leaving."}`))
	if err != nil {
		log.Fatal(err)
	}
	story, err := replay.WriteStory(campaign.View(events.Viewer{}), replay.StoryOptions{Scene: "The Dock"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", story.Body)
	// Output:
	// # Long Haul
	//
	// ## Chapter One
	//
	// *1 May 2026*
	//
	// ### The Dock
	//
	// The last ship is leaving.
	//
	// ---
	//
	// *Set down by Skald from the table's journal.*
}

func ExampleLog_Record() {
	tally := strings.NewReader("Player,Die,Result\nVex,d20,7\nMoth,d6,2\n")
	read, err := replay.ReadLog(context.Background(), io.NewSectionReader(tally, 0, tally.Size()), replay.ImportOptions{}, nil)
	if err != nil {
		log.Fatal(err)
	}
	// To store the draft, make it with a Host's Chance, and give its Added events to Host.Create.
	campaign := replay.NewDraft(nil, engine.NewChance([32]byte{}, ""))
	if _, err := read.Record(context.Background(), campaign, nil); err != nil {
		log.Fatal(err)
	}
	rolls, err := replay.Rolls(campaign.View(events.Viewer{}), replay.RollFilter{})
	fmt.Println(len(rolls), rolls[0].Characters, rolls[0].Grade, err)
	// Output: 2 [Vex] imported <nil>
}
