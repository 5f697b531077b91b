package store_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"namesake/store"
	st "namesake/store/storetest"
)

const day = 24 * time.Hour

var start = time.Date(2027, time.January, 4, 9, 0, 0, 0, time.UTC)

func TestWhichLeapsAreBelieved(t *testing.T) {
	for name, test := range map[string]struct {
		// days are those that the machine tells at each write, after one on day 0.
		days []int
		leap int
	}{
		"a holiday weekend":                {[]int{5}, 0},
		"eight days fast":                  {[]int{8}, 8},
		"fast, and then faster":            {[]int{8, 2200}, 2200},
		"fast for a month":                 {[]int{2200, 2205, 2210, 2215, 2220, 2225, 2230}, 2200},
		"fast, and then set right":         {[]int{2200, 2201, 1}, 0},
		"slow, and then set right":         {[]int{-9000, -8999, 1}, 0},
		"a little fast, and set right":     {[]int{3, 0, 1}, 0},
		"a vacation, and a week of work":   {[]int{10, 13, 17}, 10},
		"a vacation, and as long at work":  {[]int{10, 13, 17, 21}, 0},
		"a vacation, and then a bad clock": {[]int{10, 13, 17, 2200, 2204}, 2193},
	} {
		var clock store.Clock
		told := start
		clock.Next(told)
		for _, days := range test.days {
			told = start.Add(time.Duration(days) * day)
			clock.Next(told)
		}
		st.Equal(t, name, int(clock.Read(told).Leap().Round(day)/day), test.leap)
		clock.Accept(told)
		st.Equal(t, name+", once accepted", clock.Read(told).Leap(), time.Duration(0))
	}
}

func TestOwnTimeRisesAndEachWriteKeepsItsOwnDate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var clock store.Clock
	var own, told []time.Time
	for i := range 2000 {
		wrong := []time.Duration{0, 0, 0, 0, 3 * time.Hour, 3 * day, 8 * day, 2200 * day, -2 * day, -9000 * day}
		now := start.Add(time.Duration(i)*7*time.Hour + wrong[random.IntN(len(wrong))])
		if random.IntN(100) == 0 {
			clock.Accept(now)
		}
		own, told = append(own, clock.Next(now)), append(told, now)
	}
	for i := 1; i < len(own); i++ {
		dated := own[i].Add(clock.LagAt(own[i]))
		if !own[i].After(own[i-1]) || dated.Sub(told[i]).Abs() > time.Millisecond {
			t.Fatalf("write %d, told %v, has the time %v after %v, and the date %v", i, told[i], own[i], own[i-1], dated)
		}
	}
}
