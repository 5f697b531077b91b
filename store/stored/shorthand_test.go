package stored

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"testing"

	"namesake/matching/record"
)

func TestNoPhraseHasChangedItsCode(t *testing.T) {
	phrases := listPhrases()
	same(t, []any{len(phrases), crc32.ChecksumIEEE(fmt.Appendf(nil, "%q", phrases))}, []any{256, uint32(920471240)})
}

func TestShorthandKeepsAnyMixOfPhrasesAndOtherBytes(t *testing.T) {
	random, phrases := rand.New(rand.NewPCG(1, 2)), listPhrases()
	for length := range 1000 {
		text := []byte{cborMap}
		for range length {
			text = append(text, phrases[random.IntN(len(phrases))]...)
			if random.IntN(10) == 0 {
				text = append(text, byte(random.Uint32()))
			}
		}
		same(t, expand(AppendShortened([]byte("before"), text)[len("before"):]), string(text))
	}
}

func TestShorthandShortensAUsualRecordAndLengthensNone(t *testing.T) {
	encoded := AppendRecord(nil, usual)
	if short := AppendShortened(nil, encoded); len(short) > len(encoded)*3/4 {
		t.Errorf("%d bytes became %d", len(encoded), len(short))
	}
	company := record.Identity{Companies: []string{"Северный ветер"}}
	foreign := AppendRecord(nil, &record.Record{Identity: company})
	same(t, AppendShortened(nil, foreign), foreign)
}
