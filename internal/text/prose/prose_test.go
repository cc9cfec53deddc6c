package prose

import "testing"

func TestCapitalise(t *testing.T) {
	for text, want := range map[string]string{"": "", "élan vital": "Élan vital", "d20": "D20", "“so”": "“so”", "ქალი": "ქალი", "\xffx": "\xffx"} {
		if got := Capitalise(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
