package pack

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"namesake/store/stored/storedtest"
)

type sample struct {
	Texts  []string  `cbor:"1"`
	Floats []float64 `cbor:"2"`
	Number int64     `cbor:"3"`
	Bytes  []byte    `cbor:"5"`
	Is     bool      `cbor:"6"`
	Age    *int      `cbor:"7"`
	Parts  []part    `cbor:"8"`
	Part   part      `cbor:"9"`
}

type part struct {
	Text   string  `cbor:"1"`
	Weight float64 `cbor:"2"`
}

// everyKind has each kind of text, piece, separator and number.
var everyKind = sample{
	Texts: []string{
		"same", "same", "204 Heritage Ln, Wolfwick, PA 16414", "204 HERITAGE LN #4", "", "(570) 730-5647", "1985-06-11",
		"06/11/1985", "***-**-3025", "j_mcDonald@gmail.com", "José 李\xff", "01a2e6ebf493aae50602f7372264efb1",
		"No watchlist is loaded. Ask Dr. Wolfeschlegelstein. Verify their ID before opening.", "1985-06-11",
	},
	Floats: []float64{1, 0.7, -29.6407, 0.999983, 71.728, math.Pi, 0.7},
	Number: -1799171001179340, Bytes: []byte{1, 2, 3}, Is: true, Age: new(0),
	Parts: []part{{"a", 2}, {"a", 2}, {}},
}

func comesBack(t *testing.T, want sample) {
	t.Helper()
	var got sample
	encoded := Encode(&want)
	if err := Decode(encoded, &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %#v, %v\nwant %#v", got, err, want)
	}
	if !bytes.Equal(Encode(got), encoded) {
		t.Fatalf("%#v is written in two ways", want)
	}
}

func TestTheFormatHasNotChanged(t *testing.T) {
	const message = "927b7803479811878a4c349cd2c510771f33378d152260d09007900b2a5d0cc000fd4f728ce80830a22d661eac77d9e1" +
		"1306606201cc041fa78c99e8e500250022da4814792e3022e02ee0c643d49bf288e15410f34ec7ff1b16848a9bef538e" +
		"aa1718c8df9c8891ffc649564898ab5b01c4dec74c9903b1724aa2d8a425390024bb110411d1d8f3ba10445f840e4518" +
		"0c10a385886a3f240168d02e73a9915891490001020303208403c254281110"
	const tables = "8383dcb0d4b9ea0a654278c034bd3c98dd2aab388a90be58c7c12dd3dcd0c43c"
	var got sample
	pinned, _ := hex.DecodeString(message)
	if err := Decode(pinned, &got); err != nil || !reflect.DeepEqual(got, everyKind) {
		t.Errorf("what stores hold reads as %+v, %v; it is now written %x", got, err, Encode(everyKind))
	}
	all := fmt.Sprintf("%q %v %q", stock().texts.values, stock().words.values, separators)
	if sum := fmt.Sprintf("%x", sha256.Sum256([]byte(all))); sum != tables {
		t.Errorf("the tables, to which stores refer, have changed to %s", sum)
	}
}

func TestEveryValueComesBack(t *testing.T) {
	comesBack(t, everyKind)
	comesBack(t, sample{})
	comesBack(t, sample{Texts: stock().texts.values, Number: math.MinInt64})
	comesBack(t, sample{Floats: []float64{0, math.Inf(1), math.MaxFloat64, 5e-324, 214748.3647, 214748.3648, 1e9}})
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 500 {
		comesBack(t, storedtest.Random[sample](random, float64(i%10)/10))
	}
}

func TestZeroKeepsItsSign(t *testing.T) {
	var got part
	if err := Decode(Encode(part{Weight: math.Copysign(0, -1)}), &got); err != nil || !math.Signbit(got.Weight) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestEveryMixOfPiecesComesBack(t *testing.T) {
	pieces := append(separators[:], "a", "Z", "St", "ST", "0", "007", "99999999", "abcdef", "1849-01-01", "2105-15-31",
		"2106-01-01", "1999-16-01", "1999-01-32", "?", "(", "\x00", "é", "`", "{", "[", "No watchlist is loaded.")
	random := rand.New(rand.NewPCG(3, 4))
	// The largest has more texts than a finder can count.
	for _, count := range []int{1, 10, 300, 100_000} {
		texts := make([]string, count)
		for i := range texts {
			for range random.IntN(7) {
				texts[i] += pieces[random.IntN(len(pieces))]
			}
		}
		comesBack(t, sample{Texts: texts})
	}
}

func TestWhatComesAgainTakesLittleRoom(t *testing.T) {
	const address = "204 Heritage Ln, Wolfwick, PA 16414"
	once := len(Encode(sample{Texts: []string{address}}))
	twice := len(Encode(sample{Texts: []string{address, strings.ToUpper(address)}}))
	if once > 28 || twice-once > 12 {
		t.Errorf("an address takes %d bytes, and %d more in capitals", once, twice-once)
	}
}

func TestTheStartOfAMessageIsReadAlone(t *testing.T) {
	var got part
	if err := Decode(Encode(part{Text: "first"}, everyKind), &got); err != nil || got.Text != "first" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAFieldCanBeAddedAndIsNeverPassedOver(t *testing.T) {
	type later struct {
		Text   string  `cbor:"1"`
		Weight float64 `cbor:"2"`
		More   string  `cbor:"3"`
	}
	var got later
	if err := Decode(Encode(part{"a", 1}), &got); err != nil || got != (later{"a", 1, ""}) {
		t.Errorf("got %v, %v", got, err)
	}
	if Decode(Encode(later{More: "b"}), new(part)) == nil {
		t.Error("an unknown field was dropped")
	}
}

func TestAMessageThatIsCutShortIsRefused(t *testing.T) {
	encoded := Encode(everyKind)
	for length := range encoded {
		if Decode(encoded[:length], new(sample)) == nil {
			t.Fatalf("%d bytes of %d were read", length, len(encoded))
		}
	}
}

func FuzzPack(f *testing.F) {
	f.Add(Encode(everyKind))
	f.Fuzz(func(t *testing.T, anything []byte) {
		_ = Decode(anything, new(sample)) // which must not panic
		comesBack(t, sample{Texts: strings.Split(string(anything), "|")})
	})
}
