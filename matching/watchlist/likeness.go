package watchlist

import (
	"slices"
	"strings"

	"namesake/matching/compare"
	"namesake/matching/names"
	"namesake/matching/normalise"
)

// likeness is how nearly two words are one.
type likeness struct {
	level      string
	similarity float64
}

// likenessOf returns a level of package compare as it stands there.
func likenessOf(level compare.Level) likeness { return likeness{level.String(), level.Similarity()} }

var (
	unlike  = likeness{}
	same    = likenessOf(compare.Same)
	oneTypo = likenessOf(compare.OneTypo)
	similar = likenessOf(compare.Similar)

	// Screening gives these levels a similarity of its own.
	article  = likeness{compare.PartOfName.String(), 0.95}
	nickname = likeness{compare.Nickname.String(), 0.8}
	initial  = likeness{compare.Initial.String(), 0.6}

	// Only screening has these.
	spacedApart = likeness{"joined_or_split", 1}
	spelling    = likeness{"spelling", 0.95}
	sameMeaning = likeness{"same_meaning", 0.95}
	sameStem    = likeness{"same_stem", 0.85}
	soundsAlike = likeness{"sounds_alike", 0.8}
)

// A slip in a word shorter than this usually makes another word.
const longWord = 5

// compareWords compares two words of people's names, or of organizations'.
func compareWords(book *names.Book, a, b string, organisation bool) likeness {
	switch {
	case a == b:
		return same
	case len(a) == 1 || len(b) == 1:
		if a[0] == b[0] && !organisation {
			return initial
		}
		return unlike
	case a[0] <= '9' || b[0] <= '9':
		return unlike
	case withoutArticle(a) == b || withoutArticle(b) == a:
		return article
	case organisation && meaningOf(a) != "" && meaningOf(a) == meaningOf(b):
		return sameMeaning
	}
	switch relation := book.Relation(a, b); {
	case relation == names.Spelling:
		return spelling
	case relation == names.Nickname && !organisation:
		return nickname
	}
	found := compareSpellings(a, b)
	if withoutArticle(a) != a || withoutArticle(b) != b {
		found = closer(found, compareSpellings(withoutArticle(a), withoutArticle(b)))
	}
	if organisation && shareStem(a, b) {
		found = closer(found, sameStem)
	}
	switch {
	case found == unlike || !isFamiliar(book, a):
		return found
	case found != spelling && found != sameStem && !areSpeltAlike(a, b):
		return unlike // someone who writes Harris is not spelling Akhras
	case isFamiliar(book, b):
		return similar // Mario and Maria, or Gomez and Gamez, are likelier two names than one spelled two ways
	}
	return found
}

func areSpeltAlike(a, b string) bool {
	return compare.Words(a, b) != compare.Different ||
		compare.Words(withoutArticle(a), withoutArticle(b)) != compare.Different
}

func closer(a, b likeness) likeness {
	if b.similarity > a.similarity {
		return b
	}
	return a
}

func compareSpellings(a, b string) likeness {
	if a == b {
		return article
	}
	longer := max(len(a), len(b))
	level := compare.Words(a, b)
	if level == compare.Different && !mayBeRomanisations(a, b) {
		return unlike
	}
	gap := soundGap(a, b)
	switch {
	case gap == 0 && longer > 2:
		return spelling
	case level == compare.OneTypo && longer >= longWord:
		return oneTypo
	case gap <= closeGap:
		return soundsAlike
	case level == compare.Different && gap > farGap:
		return unlike
	}
	if sound := normalise.Sound(a); sound == normalise.Sound(b) && (len(sound) > 3 || level == compare.OneTypo) {
		return soundsAlike
	}
	return similar
}

const shortestStem = 5

// shareStem is true of words that differ only in their endings: Palestine and Palestinian.
func shareStem(a, b string) bool {
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	return shared >= shortestStem && shared+2 >= min(len(a), len(b)) && 2*shared >= max(len(a), len(b))
}

func isFamiliar(book *names.Book, word string) bool {
	return book.IsGiven(word) || book.FamilyShare(word) > book.FamilyShare("")
}

// compareRuns compares runs of which at least one has several words.
func compareRuns(a, b run, as, bs *bag) likeness {
	switch {
	case as.words[a.from] == bs.words[b.from]:
		return unlike // better paired word by word
	case a.text == b.text:
		return spacedApart
	case min(a.size, b.size) > 1, max(len(a.text)-len(b.text), len(b.text)-len(a.text)) > 2,
		!addsUp(a, as, len(b.text)), !addsUp(b, bs, len(a.text)):
		return unlike
	}
	if found := compareSpellings(a.text, b.text); found.similarity > similar.similarity {
		return found
	}
	return unlike
}

// addsUp reports whether it takes the whole of a run to make a word of that length: J Smith is no misspelled Smith.
func addsUp(r run, b *bag, length int) bool {
	return r.size == 1 || !slices.ContainsFunc(b.words[r.from:r.from+r.size], func(word string) bool {
		return len(word) == 1 || len(word)+1 >= length
	})
}

// withoutArticle drops what the normalizer joins to a surname and people often leave out: al-Tikriti is Tikriti.
func withoutArticle(word string) string {
	const shortestRest = 4
	for _, prefix := range [...]string{"al", "el", "ul", "bin", "dela", "de", "van", "von"} {
		if len(word) >= len(prefix)+shortestRest && word[0] == prefix[0] && strings.HasPrefix(word, prefix) {
			return word[len(prefix):]
		}
	}
	return word
}
