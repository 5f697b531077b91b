package stored

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

// A record is sealed alone, and is too short for a compressor to learn anything from. So it is kept in a fixed
// shorthand, in which each byte is the code of a phrase of its CBOR.

const (
	// shorthandMark comes first. No CBOR starts with it.
	shorthandMark = 0xff
	// escape is the code of no phrase, and says that the next byte stands for itself.
	escape        = 0
	longestPhrase = 16
)

// listPhrases returns the phrases in the order of their codes. Stores hold those, so the list never changes.
func listPhrases() []string {
	const singles = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPRSTUVWXY -./@_\x01\x02\x03\x04\x06"
	list := []string{escape: ""}
	for _, single := range []byte(singles) {
		list = append(list, string([]byte{single}))
	}
	for pair := range 100 {
		list = append(list, fmt.Sprintf("%02d", pair))
	}
	for month := 1; month <= 12; month++ {
		list = append(list, fmt.Sprintf("-%02d-", month))
	}
	return slices.Concat(list, fieldPhrases, wordPhrases)
}

// fieldPhrases are what comes between the usual values: the heads of maps and lists, fields' numbers, and lengths.
var fieldPhrases = []string{
	"\xa4\x01",                                                                     // a record, and its source
	"\x03\xa3\x01\x81", "\x03\xa4\x01\x81", "\x03\xa5\x01\x81", "\x03\xa6\x01\x81", // an identity with one name
	"\xa1\x01", "\xa2\x02", "\xa3\x02", // a whole name, or one in parts
	"\x03j19", "\x03j20", "\x04j20", // dates
	"\x04i", "\x04k", // a tax ID
	"\x06\x81\xa4\x01", "\x03b", "\x04e", // an address, its state and its ZIP code
	"\x07\x81j", "\x07\x81l", "\x07\x81", "\x08\x81", // a phone and an email
	"\x04\xa4\x01", "\x04\xa6\x01", // an account
	"\x02hchecking\x03j20", "\x02gsavings\x03j20", "\x05dopen", "\x05fclosed", // its type and status
	"\x02e", "\x02f", "\x02g", "\x02h", "\x02i", "\x02j", "\x04f", "\x04g", "\x04h", // other short texts
}

// wordPhrases are common in American names, streets and emails.
var wordPhrases = strings.Split(" Street| Avenue| Road| Drive| Lane| Court| Apt | St|.com|mail|ville|son|ton|"+
	"al|am|an|ar|ch|el|en|er|es|ie|il|in|le|ll|ne|on|or|ra|re|ri|ro|st|th|Ma", "|")

// shorthand has the phrases by their codes, and leads from a text's first two bytes to those that it may start with.
type shorthand struct {
	phrases [256]string
	padded  [256][longestPhrase]byte
	lengths [256]uint8
	// longest is the phrase to try first, and shorter the one to try after each.
	longest [1 << 16]guess
	shorter [256]guess
}

// guess carries its phrase's length, since a second look-up for that would hold up every step.
type guess struct{ code, length byte }

var recordShorthand = newShorthand(listPhrases())

func newShorthand(phrases []string) *shorthand {
	s := new(shorthand)
	var codes []byte
	for code, phrase := range phrases {
		s.phrases[code], s.lengths[code] = phrase, uint8(len(phrase))
		copy(s.padded[code][:], phrase)
		codes = append(codes, byte(code))
	}
	slices.SortFunc(codes, func(a, b byte) int { return cmp.Compare(s.lengths[a], s.lengths[b]) })
	for _, code := range codes {
		start := binary.LittleEndian.Uint16(s.padded[code][:])
		this := guess{code, s.lengths[code]}
		switch this.length {
		case 0:
		case 1:
			for second := range uint16(256) {
				s.longest[second<<8|start] = this
			}
		default:
			s.shorter[code], s.longest[start] = s.longest[start], this
		}
	}
	return s
}

// AppendShortened appends what AppendRecord wrote, in shorthand if that is shorter. DecodeRecord reads either.
func AppendShortened(out, encoded []byte) []byte {
	s, start := recordShorthand, len(out)
	out = append(out, shorthandMark)
	at := 0
	for at+1 < len(encoded) {
		next := s.longest[binary.LittleEndian.Uint16(encoded[at:at+2])]
		for next.length > 2 && string(encoded[at:min(at+int(next.length), len(encoded))]) != s.phrases[next.code] {
			next = s.shorter[next.code]
		}
		out = append(out, next.code)
		at += int(next.length)
		if next.code == escape {
			out = append(out, encoded[at])
			at++
		}
	}
	if at < len(encoded) {
		out = append(out, escape, encoded[at])
	}
	if len(out)-start >= len(encoded) {
		return append(out[:start], encoded...)
	}
	return out
}

// expand undoes AppendShortened.
func expand(kept []byte) string {
	if len(kept) == 0 || kept[0] != shorthandMark {
		return string(kept)
	}
	s, out, size := recordShorthand, make([]byte, 384), 0
	for i := 1; i < len(kept); i++ {
		if size+longestPhrase > len(out) {
			out = append(out, make([]byte, len(out))...)
		}
		code := kept[i]
		// Copying the padding too takes one instruction, and the next phrase covers it.
		*(*[longestPhrase]byte)(out[size : size+longestPhrase]) = s.padded[code]
		size += int(s.lengths[code])
		if code == escape && i+1 < len(kept) {
			i++
			out[size] = kept[i]
			size++
		}
	}
	return string(out[:size])
}
