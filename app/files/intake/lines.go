package intake

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"
)

const notUTF8 = "the text is not UTF-8, or holds a zero byte; " +
	"name its encoding with --encoding, such as --encoding windows-1252"

var (
	errLongRow = fmt.Errorf("the row is longer than the limit of %d MB", maxRowBytes>>20)
	errNotText = errors.New("this is not UTF-8 text: name its encoding with --encoding, such as --encoding utf-16le; " +
		"a workbook's name must end in .xlsx and a gzip file's in .gz, and gzip for standard input needs unpacking first")
)

func isText(line []byte) bool { return utf8.Valid(line) && bytes.IndexByte(line, 0) < 0 }

// lines splits text at LF, CRLF or CR, and skips over a line that is too long without holding it.
type lines struct {
	scanner *bufio.Scanner
	// number is that of the last line returned.
	number   int
	skipping bool
}

func newLines(text io.Reader) *lines {
	l := &lines{scanner: bufio.NewScanner(text)}
	l.scanner.Buffer(make([]byte, 64<<10), 2*maxRowBytes)
	l.scanner.Split(l.split)
	return l
}

func (l *lines) split(data []byte, atEnd bool) (advance int, line []byte, err error) {
	end := indexLineEnd(data)
	switch {
	case end < 0 && len(data) > maxRowBytes:
		l.skipping = true
		return len(data) - 1, nil, nil
	case end < 0 && atEnd && len(data) > 0:
		return len(data), data, nil
	case end < 0, data[end] == '\r' && end+1 == len(data) && !atEnd:
		return 0, nil, nil
	case bytes.HasPrefix(data[end:], []byte("\r\n")):
		return end + 2, data[:end], nil
	}
	return end + 1, data[:end], nil
}

// indexLineEnd looks a window at a time, so that a file without LFs isn't searched to its end for each line.
func indexLineEnd(data []byte) int {
	const window = 512
	for start := 0; start < len(data); start += window {
		part := data[start:min(start+window, len(data))]
		end := bytes.IndexByte(part, '\n')
		if end >= 0 {
			part = part[:end]
		}
		if cr := bytes.IndexByte(part, '\r'); cr >= 0 {
			return start + cr
		}
		if end >= 0 {
			return start + end
		}
	}
	return -1
}

// next returns a line, valid until the next call, or errLongRow, after which the following line can be read.
func (l *lines) next() ([]byte, error) {
	scanned := l.scanner.Scan()
	// After a failed read the scanner still offers the part of a line that it has.
	if err := l.scanner.Err(); errors.Is(err, errOverpacked) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("the file is damaged or cut short after line %d: %w", l.number, err)
	}
	if !scanned {
		return nil, io.EOF
	}
	l.number++
	if l.skipping || len(l.scanner.Bytes()) > maxRowBytes {
		l.skipping = false
		return nil, errLongRow
	}
	return l.scanner.Bytes(), nil
}
