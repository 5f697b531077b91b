package watchlist

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"
)

// skewedPerson invents a name and a birth date. As among real people, a few names are common and most are rare.
func skewedPerson(random *rand.Rand) (name, born string) {
	word := func(kinds uint64) string {
		letters := rand.New(rand.NewPCG(kinds, rand.NewZipf(random, 1.05, 10, kinds).Uint64()))
		var word []byte
		for range 2 + letters.IntN(3) {
			word = append(word, "bdfghklmnprstvz"[letters.IntN(15)], "aeiou"[letters.IntN(5)])
		}
		return string(word)
	}
	born = fmt.Sprintf("%d-%02d-%02d", 1940+random.IntN(60), 1+random.IntN(12), 1+random.IntN(28))
	return word(5000) + " " + word(150_000), born
}

func BenchmarkHalfAMillionEntries(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	entries := make([]Entry, 500_000)
	for i := range entries {
		name, born := skewedPerson(random)
		entries[i] = person(strconv.Itoa(i), name, born)
	}
	s := newScreener(b)
	b.Run("prepare", func(b *testing.B) {
		for b.Loop() {
			list, err := Prepare(edition, entries)
			if err != nil {
				b.Fatal(err)
			}
			s.Lists = []*List{list}
		}
		b.ReportMetric(float64(len(s.Lists[0].Index()))/1e6, "MB")
	})
	b.Run("screen", func(b *testing.B) {
		for b.Loop() {
			s.screen(named(skewedPerson(random)))
		}
	})
}
