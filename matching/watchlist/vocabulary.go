package watchlist

import (
	"strings"
	"sync"

	"namesake/assets"
	"namesake/matching/normalise"
)

// class is how much a word of an organization's name can say about which one is meant. A later class says more.
type class uint8

const (
	// joining is for of, al, a legal form and a lone letter.
	joining class = iota
	// kind is for the kind of body: Group, Foundation.
	kind
	// ordinary is for a trade or an everyday word: Shipping, Star.
	ordinary
	distinctive
)

// mostBits caps a word's weight, since a list is too short to show how common such words are among all companies.
var mostBits = [...]float64{joining: 1, kind: 3, ordinary: 7, distinctive: 64}

type vocabulary struct {
	classes map[string]class
	// meanings leads from a word to the first of those that mean the same.
	meanings             map[string]string
	honorifics, branches map[string]bool
}

var loadVocabulary = sync.OnceValue(func() *vocabulary {
	v := &vocabulary{map[string]class{}, map[string]string{}, map[string]bool{}, map[string]bool{}}
	for section, row := range assets.Rows(assets.ScreeningWords) {
		words := strings.Fields(row)
		for _, word := range words {
			v.add(section, word, words[0])
		}
	}
	return v
})

func (v *vocabulary) add(section, word, first string) {
	switch section {
	case "honorific":
		v.honorifics[word] = true
	case "joining":
		v.classes[word] = joining
	case "branch":
		v.classes[word], v.meanings[word], v.branches[word] = kind, first, true
	case "kind":
		v.classes[word], v.meanings[word] = kind, first
	case "ordinary":
		v.classes[word], v.meanings[word] = ordinary, first
	case "ordinary-unrelated":
		v.classes[word] = ordinary
	}
}

func classOf(word string) class {
	if len(word) == 1 && word[0] > '9' || normalise.IsLegalForm(word) {
		return joining
	}
	if found, known := loadVocabulary().classes[word]; known {
		return found
	}
	return distinctive
}

// meaningOf is the same for Bank, Banking and Banco, and empty for a word that is not in the table.
func meaningOf(word string) string { return loadVocabulary().meanings[word] }

func isHonorific(word string) bool { return loadVocabulary().honorifics[word] }

func isBranch(word string) bool { return loadVocabulary().branches[word] }

var patronymicEndings = []string{
	"vich", "vitch", "vych", "owich", "ewich", "witsch", "ovna", "evna", "ivna",
	"ichna", "ogly", "oglu", "ugli", "uulu", "kyzy", "qizi",
}

func isPatronymic(word string) bool {
	for _, ending := range patronymicEndings {
		if strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}
