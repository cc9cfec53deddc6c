package stamp

import (
	"testing"
	"time"
)

func TestSpellings(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2024-05-17 00:00:00": {"2024-05-17", "2024/5/17", "20240517", "17.05.2024", "17/5/24", "5/17/2024", "17-May-24", "Friday, May 17th, 2024", "17 May 2024 12:00 AM"},
		"2024-05-17 21:05:00": {"2024-05-17T21:05:00Z", "2024-05-17T23:05:00+02:00", "2024-05-17 21:05", "May 17, 2024 9:05PM", "5/17/2024, 9:05:00\u202fp.m."},
	} {
		for _, text := range spellings {
			written, ok := Parse(text)
			dayFirst, err := DayFirst([]Stamp{written}, "", "")
			if got := written.Time(nil, dayFirst).Format(time.DateTime); !ok || err != nil || got != want {
				t.Errorf("%q read as %s (%v, %v)", text, got, ok, err)
			}
		}
	}
	for _, text := range []string{"", "soon", "2024-02-30", "13/13/2024", "May 17", "25:00", "1/2"} {
		if _, ok := Parse(text); ok {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestDayFirst(t *testing.T) {
	for _, test := range []struct {
		dates             []string
		order             string
		dayFirst, refused bool
	}{
		{dates: []string{"01/02/2024"}, refused: true},
		{dates: []string{"02/02/2024"}},
		{dates: []string{"01/02/2024"}, order: "dmy", dayFirst: true},
		{dates: []string{"01/02/2024", "13/02/2024"}, dayFirst: true},
		{dates: []string{"02/13/2024", "13/02/2024"}, refused: true},
		{dates: []string{"02/13/2024"}, order: "dmy", refused: true},
	} {
		stamps := make([]Stamp, len(test.dates))
		for i, date := range test.dates {
			stamps[i], _ = Parse(date)
		}
		if dayFirst, err := DayFirst(stamps, test.order, ""); dayFirst != test.dayFirst || (err != nil) != test.refused {
			t.Errorf("%v with %q: day first %v, error %v", test.dates, test.order, dayFirst, err)
		}
	}
}
