package watchlist

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"namesake/matching/answer"
	"namesake/matching/normalise"
	"namesake/matching/record"
)

// garbled returns one of an entry's names as a customer's record might have it.
func garbled(random *rand.Rand, entry *Entry) (written record.Identity) {
	_, written.BirthDate = skewedPerson(random)
	switch choice := random.IntN(3); {
	case choice == 0:
		written.BirthDate = ""
	case choice == 1 && len(entry.Born) > 0:
		written.BirthDate = entry.Born[0].Text
	}
	if len(entry.Numbers) > 0 && random.IntN(2) == 0 {
		written.Documents = []string{entry.Numbers[0].Value}
	}
	if len(entry.Names) == 0 {
		return written
	}
	words := strings.Fields(entry.Names[random.IntN(len(entry.Names))].Text)
	at := random.IntN(len(words))
	word := []rune(words[at])
	letter := random.IntN(len(word))
	other, _ := skewedPerson(random)
	words[at] = []string{
		words[at], string(word[:1]), words[at] + " " + other, words[at] + " " + other[:1], other + " and " + words[at],
		string(word[:letter]) + string(word[letter+1:]), string(word[:letter]) + " " + string(word[letter:]),
	}[random.IntN(7)]
	name := strings.Replace(strings.Join(words, " "), " ", "", random.IntN(6)/5)
	if random.IntN(4) == 0 {
		written.Companies = []string{name}
	} else {
		written.Names = []record.Name{{Full: name}}
	}
	return written
}

func TestASweepOfSomeEntriesHitsThemAsTheWholeListDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	entries := inventedEntries()
	invented := len(entries)
	for i := range 1500 {
		name, born := skewedPerson(random)
		id := strconv.Itoa(i)
		kinds := []Entry{person(id, name), person(id, name, born), person(id, "K "+name, born[:4]), organisation(id, name)}
		entries = append(entries, kinds[random.IntN(len(kinds))])
	}
	whole, err := Prepare(edition, entries)
	if err != nil {
		t.Fatal(err)
	}
	s := newScreener(t)
	s.Lists = []*List{whole}
	for _, oneIn := range []int{1, 2, 10} {
		wanted := map[string]bool{}
		for i := range entries {
			wanted[whole.EntryID(&entries[i])] = random.IntN(oneIn) == 0
		}
		narrowed := *s
		narrowed.Lists = []*List{whole.Only(func(place int) bool { return wanted[whole.EntryID(&entries[place])] })}
		sweep, hits := narrowed.Sweep(), 0
		for range 3000 {
			written := garbled(random, &entries[random.IntN([]int{invented, len(entries)}[random.IntN(2)])])
			want := slices.DeleteFunc(s.screen(written).Hits, func(hit answer.Hit) bool { return !wanted[hit.EntryID] })
			got := sweep.Screen(&written, new(normalise.Of(&written))).Hits
			if len(got)+len(want) > 0 && !reflect.DeepEqual(got, want) {
				t.Fatalf("with one entry in %d, %+v hits %+v, want %+v", oneIn, written, got, want)
			}
			hits += len(want)
		}
		if hits < 50 {
			t.Errorf("with one entry in %d there were only %d hits to compare", oneIn, hits)
		}
	}
}

func TestAPlainTextHasTheWordsThatTheNormalizerGivesIt(t *testing.T) {
	const letters = "abzABZ  abzABZ'@[`{1"
	random := rand.New(rand.NewPCG(3, 1))
	for range 20_000 {
		text := make([]byte, random.IntN(45))
		kinds := []int{6, 8, len(letters)}[random.IntN(3)]
		for i := range text {
			text[i] = letters[random.IntN(kinds)]
		}
		if got, want := allWords(string(text)), normalise.Words(string(text)); !slices.Equal(got, want) {
			t.Fatalf("%q has the words %q, want %q", text, got, want)
		}
	}
}
