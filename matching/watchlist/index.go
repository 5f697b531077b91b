package watchlist

import (
	"encoding/binary"
	"hash/crc32"
	"iter"
	"maps"
	"slices"
	"sort"

	"namesake/matching/normalise"
)

// table leads from keys to numbers. It is sorted rows of a key and a number, searched as it is stored.
// Two texts may share a key, which costs a comparison and no more.
type table []byte

const rowSize = 8

// keyKind keeps a word apart from a sound or a date that is spelled the same.
type keyKind uint32

// A stored index depends on these numbers, so changing one takes a new IndexScheme.
const (
	spelt    keyKind = 0
	sounded  keyKind = 1
	joined   keyKind = 2
	birthday keyKind = 3
	// afterInitial is for a word as written, in a name that starts with an initial.
	afterInitial keyKind = 4
	bySkeleton   keyKind = 5
	byMeaning    keyKind = 6
	byStem       keyKind = 7
)

func keyOf[T string | []byte](kind keyKind, text T) uint32 {
	// A small seed would only change the first letter, so that one kind's Jorge was another's Norge.
	const spread = 0x9e3779b1
	return extendKey(uint32(kind)*spread, text)
}

// extendKey is crc32.Update, which would move each text to the heap.
func extendKey[T string | []byte](key uint32, text T) uint32 {
	crc, steps := ^key, crc32.IEEETable
	for i := range len(text) {
		crc = steps[byte(crc)^text[i]] ^ crc>>8
	}
	return ^crc
}

// soundKey is the key of a word's sound.
func soundKey(kind keyKind, word string) uint32 {
	return keyOf(kind, normalise.AppendSound(make([]byte, 0, 64), word))
}

type tableRows []uint64

func (r *tableRows) add(key uint32, number int) { *r = append(*r, uint64(key)<<32|uint64(number)) }

func (r *tableRows) table() table {
	slices.Sort(*r)
	t := make(table, 0, len(*r)*rowSize)
	for _, row := range slices.Compact(*r) {
		t = binary.BigEndian.AppendUint64(t, row)
	}
	return t
}

// rows returns the part of the table under a key.
func (t table) rows(key uint32) table {
	if len(t) == 0 {
		return nil
	}
	// Keys are spread evenly, so a few guesses come close, and read far less memory than halving does.
	guess := 0
	for range 3 {
		guess += int((int64(key) - t.keyAt(guess)) * int64(t.len()) >> 32)
		guess = min(max(guess, 0), t.len()-1)
	}
	from := t.firstFrom(int64(key), guess)
	if from == t.len() || t.keyAt(from) != int64(key) {
		return nil
	}
	return t[from*rowSize : t.firstFrom(int64(key)+1, from)*rowSize]
}

func (t table) keyAt(row int) int64 { return int64(binary.BigEndian.Uint32(t[row*rowSize:])) }

// firstFrom returns the first row whose key is no lower than the one given, searching outward from a row near it.
func (t table) firstFrom(key int64, near int) int {
	low, high := near, near
	for step := 1; low > 0 && t.keyAt(low) >= key; step *= 2 {
		low, high = max(low-step, 0), low
	}
	for step := 1; high < t.len() && t.keyAt(high) < key; step *= 2 {
		low, high = high, min(high+step, t.len())
	}
	return low + sort.Search(high-low, func(i int) bool { return t.keyAt(low+i) >= key })
}

func (t table) len() int { return len(t) / rowSize }

func (t *filteredTable) under(key uint32) iter.Seq[int] {
	return func(yield func(int) bool) {
		if t.filter.lacks(key) {
			return
		}
		for rows := t.rows(key); len(rows) > 0; rows = rows[rowSize:] {
			if !yield(int(binary.BigEndian.Uint32(rows[4:]))) {
				return
			}
		}
	}
}

// appendNearKeys appends keys of which two words share one if they sound alike, differ by an article, or
// are a keystroke apart: dropping a letter from one or both then makes them equal.
func appendNearKeys(near []uint32, word string) []uint32 {
	bare := withoutArticle(word)
	near = append(near, keyOf(spelt, word), soundKey(sounded, word), skeletonKey(bare))
	if bare != word {
		near = append(near, soundKey(sounded, bare))
	}
	start := keyOf(spelt, "")
	for i := 0; i < len(word) && len(word) > 2; i++ {
		near = append(near, extendKey(start, word[i+1:]))
		start = extendKey(start, word[i:i+1])
	}
	return near
}

// kindredKeys returns keys of which two words of organizations' names share one if they have one meaning or stem.
func kindredKeys(word string) (kindred []uint32) {
	if meaning := meaningOf(word); meaning != "" {
		kindred = append(kindred, keyOf(byMeaning, meaning))
	}
	if len(word) >= shortestStem {
		kindred = append(kindred, keyOf(byStem, word[:shortestStem]))
	}
	return kindred
}

// indexer gathers the tables of a list.
type indexer struct {
	names                    []indexedName
	words                    map[string]bool
	holders, numbers, wholes tableRows
}

func (x *indexer) addEntry(at int, entry *Entry) {
	for _, number := range entry.Numbers {
		for _, spelling := range number.spellings() {
			x.numbers.add(keyOf(spelt, spelling), at)
		}
	}
	for i, name := range entry.Names {
		if name.Weak {
			continue
		}
		bags := name.bags()
		for _, b := range bags {
			x.addName(b, entry.Born)
			x.names = append(x.names, newIndexedName(at, i, b))
		}
		if len(bags) == 0 {
			continue // a placeholder, such as N/A
		}
		for _, text := range namesIn(name.Text) {
			x.wholes.add(wholeKey(allWords(text)), at)
		}
	}
}

func (x *indexer) addName(b bag, born []Birth) {
	at := len(x.names)
	for _, word := range b.words {
		x.words[word] = true
		if len(b.words[0]) == 1 && len(b.words) > 1 {
			x.holders.add(keyOf(afterInitial, word), at)
		}
	}
	for _, r := range b.appendRuns(nil) {
		if r.size == 1 {
			x.holders.add(keyOf(spelt, r.text), at)
		} else {
			x.holders.add(soundKey(joined, r.text), at)
		}
	}
	for _, birth := range born {
		if birth.Day.Known() {
			x.holders.add(keyOf(birthday, birth.Day.String()), at)
		}
	}
}

func (x *indexer) list() *List {
	words := slices.Sorted(maps.Keys(x.words))
	var near tableRows
	for i, word := range words {
		for _, key := range appendNearKeys(kindredKeys(word), word) {
			near.add(key, i)
		}
	}
	return &List{
		names: packOf(x.names...), words: packOf(words...),
		near: unfiltered(near.table()), holders: unfiltered(x.holders.table()),
		numbers: unfiltered(x.numbers.table()), wholes: unfiltered(x.wholes.table()),
	}
}
