package pack

import (
	_ "embed"
	"strings"
	"sync"
)

// Stores refer to the lines of these files by their places, so no line may change or move, even when the program's
// own wording does. The most used come first.
var (
	// stockTexts are whole values, and sentences.
	//go:embed texts.txt
	stockTexts string
	// stockWords are parts of addresses, of reasons, and of the names of banks and companies.
	//go:embed words.txt
	stockWords string
)

// stockBits are the low bits of a place, which are written as they are.
const stockBits = 4

type tables struct {
	texts table[string]
	words table[atom]
}

var stock = sync.OnceValue(func() *tables {
	t := new(tables)
	for line := range strings.Lines(stockTexts) {
		text := strings.TrimRight(line, "\r\n")
		t.texts.add(text, hashOfText(text))
	}
	for text := range strings.FieldsSeq(stockWords) {
		word, _, _ := wordAt(text)
		t.words.add(word, hashOf(uint64(word)))
	}
	return t
})
