package intake

import (
	"encoding/xml"
	"strconv"
	"strings"
)

// sharedText adds up the text that a workbook's cells refer to. A workbook holds each text once, however many cells
// show it, so its size says little of how much would be stored.
type sharedText struct {
	// lengths holds the bytes of each text, and uses the number of each cell's text.
	lengths, uses []int32
	// inText is set within a shared text, and inReference within a cell that refers to one.
	inText, inReference bool
}

// see takes each token of each part in turn.
func (s *sharedText) see(token xml.Token) {
	switch token := token.(type) {
	case xml.StartElement:
		switch token.Name.Local {
		case "si":
			s.inText = true
			s.lengths = append(s.lengths, 0)
		case "c":
			s.inReference = attribute(token.Attr, "t") == "s"
		}
	case xml.EndElement:
		if name := token.Name.Local; name == "si" || name == "c" {
			s.inText, s.inReference = false, false
		}
	case xml.CharData:
		if s.inText {
			s.lengths[len(s.lengths)-1] += int32(len(token))
		} else if s.inReference {
			s.addUse(string(token))
		}
	}
}

func (s *sharedText) addUse(reference string) {
	number, err := strconv.ParseInt(strings.TrimSpace(reference), 10, 32)
	if err == nil && number >= 0 {
		s.uses = append(s.uses, int32(number))
	}
}

func (s *sharedText) check() error {
	if len(s.lengths) > maxWorkbookTexts {
		return errVariedWorkbook
	}
	var bytes int64
	for _, number := range s.uses {
		if int(number) < len(s.lengths) {
			bytes += int64(s.lengths[number])
		}
	}
	if bytes > maxWorkbookBytes {
		return errWordyWorkbook
	}
	return nil
}
