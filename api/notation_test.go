package api_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
)

func readDice(c apitest.Client, typed string) apitest.Answer {
	c.Campaign = ""
	return c.Get("/notation?dice=" + url.QueryEscape(typed))
}

func TestDiceAreReadBeforeTheyAreSent(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	player := gm.Invite("Ann", "player")
	for typed, want := range map[string]string{
		"d20+5 adv Stealth": `{"notation":"2d20kh1+5","for":"Stealth","reading":"2 d20, keeping the higher, plus 5","sides":[20,20]}`,
		"2dF − 1":           `{"notation":"2dF - 1","for":"","reading":"2 Fate dice minus 1","sides":[-1,-1]}`,
		"d6!":               `{"notation":"d6!","for":"","reading":"1 d6, exploding on the highest face"}`,
	} {
		if got := strings.TrimSpace(readDice(player, typed).Want(http.StatusOK).String()); got != want {
			t.Errorf("%s is read as %s, want %s", typed, got, want)
		}
	}
	for typed, code := range map[string]string{"1d6+2 vs 2d10": "bad_dice", "1/0d6": "bad_dice", strings.Repeat("1", 1001): "bad_dice", strings.Repeat("1", 2001): "too_long"} {
		rolled := player.Post("/commands", map[string]any{"type": "roll", "dice": typed}).Refused(422, code)
		if read := readDice(player, typed).Refused(422, code); read != rolled {
			t.Errorf("reading says %q, and rolling %q", read, rolled)
		}
	}
	readDice(player, "1d6 \xff").Refused(400, "bad_parameter")
	player.Token = ""
	readDice(player, "1d6").Refused(401, "no_token")
}

func TestARespeltRollIsExplainedAndCorrectedAsItWasRolled(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	seq := gm.Send(`{"type":"roll","dice":"d20 − 2 adv to hit","faces":[4,10]}`).Last().Seq
	explained := gm.Get(fmt.Sprintf("/rolls/%d", seq)).Want(http.StatusOK).String()
	for _, want := range []string{"2d20kh1 (4 dropped, 10) - 2 = 8", "The chance of exactly 8 was 4.8%"} {
		if !strings.Contains(explained, want) {
			t.Errorf("the explanation lacks %q: %s", want, explained)
		}
	}
	gm.Send(fmt.Sprintf(`{"type":"roll.correct","roll":%d,"faces":[14,10],"reason":"misread"}`, seq))
	if lines := gm.Get("/entries").String(); !strings.Contains(lines, "GM rolled 2d20kh1 - 2 to hit: 12.") {
		t.Errorf("the corrected roll is not in %s", lines)
	}
}
