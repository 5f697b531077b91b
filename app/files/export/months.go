package export

import (
	"archive/tar"
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"
)

// mostHeld limits the bytes of lines that wait for the rest of their month. A variable, so that tests can reach it.
var mostHeld = 48 << 20

// months sorts lines into a tar archive. They come in any order, so a month may take several parts.
type months[Row any] struct {
	request Request
	archive *tar.Writer
	months  map[string]*month[Row]
	held    int
}

type month[Row any] struct {
	lines       []encoded[Row]
	held, parts int
}

func monthOf(when time.Time) string {
	if when.IsZero() {
		return "unknown"
	}
	return when.UTC().Format("2006-01")
}

func (r Request) partName(month, number string) string {
	return fmt.Sprintf("month=%s/%s-%s.%s", month, r.What, number, r.Format)
}

func (m *months[Row]) add(line encoded[Row]) error {
	name, size := line.month, line.size()
	waiting := m.months[name]
	if waiting == nil {
		waiting = new(month[Row])
		m.months[name] = waiting
	}
	waiting.lines = append(waiting.lines, line)
	waiting.held += size
	m.held += size
	if m.held <= mostHeld {
		return nil
	}
	for other, otherWaiting := range m.months {
		if otherWaiting.held > m.months[name].held {
			name = other
		}
	}
	return m.writePart(name)
}

func (m *months[Row]) writePart(name string) error {
	var part bytes.Buffer
	waiting := m.months[name]
	if err := writeFile(m.request.Format, &part, waiting.lines); err != nil {
		return err
	}
	m.held -= waiting.held
	*waiting = month[Row]{parts: waiting.parts + 1}
	header := tar.Header{
		Name:    m.request.partName(name, fmt.Sprintf("%04d", waiting.parts)),
		Mode:    0o600,
		Size:    int64(part.Len()),
		ModTime: time.Now(),
	}
	if err := m.archive.WriteHeader(&header); err != nil {
		return err
	}
	_, err := part.WriteTo(m.archive)
	return err
}

func writeFile[Row any](format Format, out io.Writer, lines []encoded[Row]) error {
	f, err := newFile[Row](format, out)
	if err != nil {
		return err
	}
	for _, line := range lines {
		if err := f.add(line); err != nil {
			return err
		}
	}
	return f.close()
}

func (m *months[Row]) close() error {
	// An export of nothing still has a file, so that a query of it finds its columns.
	if len(m.months) == 0 {
		m.months[monthOf(time.Time{})] = new(month[Row])
	}
	for _, name := range slices.Sorted(maps.Keys(m.months)) {
		if waiting := m.months[name]; len(waiting.lines) > 0 || waiting.parts == 0 {
			if err := m.writePart(name); err != nil {
				return err
			}
		}
	}
	return m.archive.Close()
}
