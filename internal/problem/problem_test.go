package problem_test

import (
	"testing"

	"github.com/skald-journal/skald/internal/problem"
)

func TestAProblemHasWordsForAProgramAndForAPerson(t *testing.T) {
	err := problem.Refuse("code", `[[%q|This]] is %s.[[ Send "cascade".]]`, "stakes", "[[the table's|own]] words")
	got := problem.From(problem.OfCommand("retract", problem.In("stakes", problem.Offer(err, "Agree", map[string]any{"cascade": true}))))
	if got.Detail != `retract: "stakes" is [[the table's|own]] words. Send "cascade".` || got.Plain != "This is [[the table's|own]] words." {
		t.Errorf("it says %q, and to a person %q", got.Detail, got.Plain)
	}
	if first := problem.From(err); got.Field != "stakes" || len(got.Remedies) != 1 || first.Field != "" || first.Remedies != nil {
		t.Errorf("%+v was made from %+v", got, first)
	}
}
