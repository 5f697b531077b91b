package intake

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/net/html/charset"
)

// checkArchive checks a workbook's size and that it is whole, and returns the places of its unsaved formulas.
// Excelize would read a damaged sheet as far as it goes, and say nothing.
func checkArchive(packed []byte) (map[int][]int, error) {
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, err
	}
	room := uint64(maxWorkbookBytes)
	for _, part := range archive.File {
		if part.UncompressedSize64 > room {
			return nil, errLargeWorkbook
		}
		room -= part.UncompressedSize64
	}
	formulas := &unsavedFormulas{columns: map[int][]int{}}
	shared := new(sharedText)
	for _, part := range archive.File {
		if !strings.HasPrefix(part.Name, "xl/") || !strings.HasSuffix(part.Name, ".xml") {
			continue
		}
		if err := checkPart(part, formulas, shared); err != nil {
			return nil, fmt.Errorf("%s: %w", part.Name, err)
		}
	}
	return formulas.columns, shared.check()
}

func checkPart(part *zip.File, formulas *unsavedFormulas, shared *sharedText) error {
	const deepest = 100
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }() // It is only read.
	decoder := xml.NewDecoder(content)
	decoder.CharsetReader = charset.NewReaderLabel
	for depth := 0; depth <= deepest; {
		token, err := decoder.RawToken()
		formulas.see(token)
		shared.see(token)
		switch token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		}
		switch {
		case errors.Is(err, io.EOF) && depth == 0:
			return nil
		case err != nil:
			// The decoder's own message may quote a cell.
			return errors.New("its text is broken or cut short")
		}
	}
	return fmt.Errorf("it is nested deeper than the limit of %d levels", deepest)
}
