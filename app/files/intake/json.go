package intake

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"sync"
)

var (
	jsonStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*(\{|\[\s*([\[{\]]|$))`) })
	// wrappedArray is the start of {"records": [...]}.
	wrappedArray = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*\{\s*"(?i:records|rows|data|items|results|customers|applicants)"\s*:\s*\[`)
	})
)

func startsJSON(head []byte) bool {
	head = bytes.TrimSpace(head)
	return len(head) > 0 && (head[0] == '{' || head[0] == '[') && jsonStart().Match(head)
}

// objectStream gives the text of each row of a JSON file.
type objectStream interface {
	next() (text []byte, line int, err error)
}

// jsonRows reads JSON Lines, an array of objects, or objects one after another.
type jsonRows struct {
	stream  objectStream
	objects *objectReader
	last    []byte
	isEmpty bool
}

func openJSON(text io.Reader, head []byte, h *headings) (*jsonRows, error) {
	if bytes.IndexByte(head, 0) >= 0 {
		return nil, errNotText
	}
	rows := &jsonRows{stream: newObjectStream(bytes.NewReader(head), head), objects: newObjectReader(h)}
	rows.sampleColumns()
	rows.stream = newObjectStream(text, head)
	return rows, nil
}

// sampleColumns lets the first rows stand in for a header. If none can be read, Reader.Next will say why.
func (j *jsonRows) sampleColumns() {
	const sampled = 100
	var scratch draft
	for range sampled {
		scratch.reset()
		if _, err := j.next(&scratch); err != nil {
			break
		}
	}
	j.isEmpty = len(j.objects.seen) == 0
}

func newObjectStream(text io.Reader, head []byte) objectStream {
	head = bytes.TrimSpace(head)
	if wrappedArray().Match(head) {
		const opening = 3 // The brace, the key and the bracket.
		return newValueStream(text, opening)
	}
	if head[0] == '[' {
		return newValueStream(text, 1)
	}
	if isJSONLines(head) {
		return lineStream{newLines(text)}
	}
	return newValueStream(text, 0)
}

// isJSONLines says that the first line is the only one, or ends an object, or is followed by the start of one.
func isJSONLines(head []byte) bool {
	end := indexLineEnd(head)
	if end < 0 {
		return true
	}
	first, rest := bytes.TrimSpace(head[:end]), bytes.TrimLeft(head[end:], "\r\n")
	return bytes.HasSuffix(first, []byte("}")) || bytes.HasPrefix(rest, []byte("{"))
}

func (j *jsonRows) columns() []Column { return columnsOf(j.objects.seen) }
func (j *jsonRows) raw() string       { return string(j.last) }

func (j *jsonRows) byLines() bool {
	_, ok := j.stream.(lineStream)
	return ok
}

func (j *jsonRows) describe() string {
	if j.byLines() {
		return "JSON Lines"
	}
	return "JSON"
}

func (j *jsonRows) next(row *draft) (line int, err error) {
	j.last, line, err = j.stream.next()
	switch {
	case err == nil:
		j.objects.read(j.last, row)
	case errors.Is(err, errLongRow) && j.byLines():
		row.refuse("%v", err)
	default:
		return 0, err
	}
	return line, nil
}

// lineStream reads JSON Lines, where a broken row doesn't spoil the next.
type lineStream struct{ *lines }

func (s lineStream) next() ([]byte, int, error) {
	for {
		text, err := s.lines.next()
		text = bytes.TrimFunc(text, isPadding)
		if len(text) > 0 || err != nil {
			return text, s.number, err
		}
	}
}

// valueStream reads values that may span lines.
type valueStream struct {
	lineCounter lineCounter
	decoder     *json.Decoder
	// opening counts the tokens before the first row that are still to be read, and depth the brackets left open.
	opening, depth int
	value          json.RawMessage
	line           int
}

// lineCounter keeps the text that the decoder has been given and not yet finished with, to count lines and limit a row.
type lineCounter struct {
	text    io.Reader
	pending []byte
	start   int64
}

func (c *lineCounter) Read(p []byte) (int, error) {
	if len(c.pending) > maxRowBytes {
		return 0, errLongRow
	}
	n, err := c.text.Read(p[:min(len(p), 32<<10)])
	c.pending = append(c.pending, p[:n]...)
	return n, err
}

// linesUpTo counts the line ends before an offset that it hasn't counted yet.
func (c *lineCounter) linesUpTo(offset int64) int {
	done := c.pending[:offset-c.start]
	c.pending, c.start = c.pending[len(done):], offset
	return bytes.Count(done, []byte("\n"))
}

func newValueStream(text io.Reader, opening int) *valueStream {
	s := &valueStream{lineCounter: lineCounter{text: text}, opening: opening, depth: (opening + 1) / 2, line: 1}
	s.decoder = json.NewDecoder(&s.lineCounter)
	return s
}

func (s *valueStream) next() ([]byte, int, error) {
	for ; s.opening > 0; s.opening-- {
		if _, err := s.decoder.Token(); err != nil {
			return nil, 0, s.broken(err)
		}
	}
	if !s.decoder.More() {
		return nil, 0, s.finish()
	}
	if err := s.decoder.Decode(&s.value); err != nil {
		return nil, 0, s.broken(err)
	}
	s.line += s.lineCounter.linesUpTo(s.decoder.InputOffset())
	return s.value, s.line - bytes.Count(s.value, []byte("\n")), nil
}

// finish makes sure that the rows ended because the file did.
func (s *valueStream) finish() error {
	for s.depth > 0 {
		token, err := s.decoder.Token()
		if err != nil {
			return s.broken(err)
		}
		switch token {
		case json.Delim(']'), json.Delim('}'):
			s.depth--
		case json.Delim('['), json.Delim('{'):
			s.depth++
		}
	}
	if _, err := s.decoder.Token(); !errors.Is(err, io.EOF) {
		return fmt.Errorf("there is more text after the end of the JSON, below line %d", s.line)
	}
	return io.EOF
}

func (s *valueStream) broken(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the JSON is cut short after line %d", s.line)
	}
	return fmt.Errorf("the JSON can't be read after line %d: %w", s.line, err)
}
