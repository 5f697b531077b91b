package export

import (
	"archive/tar"
	"bytes"
	"fmt"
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
	its := m.months[name]
	if its == nil {
		its = new(month[Row])
		m.months[name] = its
	}
	its.lines, its.held = append(its.lines, line), its.held+size
	m.held += size
	if m.held <= mostHeld {
		return nil
	}
	for other, theirs := range m.months {
		if theirs.held > m.months[name].held {
			name = other
		}
	}
	return m.writePart(name)
}

func (m *months[Row]) writePart(name string) error {
	var part bytes.Buffer
	its := m.months[name]
	f, err := newFile[Row](m.request.Format, &part)
	for i := 0; i < len(its.lines) && err == nil; i++ {
		err = f.add(its.lines[i])
	}
	if err == nil {
		err = f.close()
	}
	if err != nil {
		return err
	}
	m.held -= its.held
	*its = month[Row]{parts: its.parts + 1}
	header := tar.Header{Name: m.request.partName(name, fmt.Sprintf("%04d", its.parts)), Mode: 0o600, Size: int64(part.Len()), ModTime: time.Now()}
	if err := m.archive.WriteHeader(&header); err != nil {
		return err
	}
	_, err = part.WriteTo(m.archive)
	return err
}

func (m *months[Row]) close() error {
	// An export of nothing still has a file, so that a query of it finds its columns.
	if len(m.months) == 0 {
		m.months[monthOf(time.Time{})] = new(month[Row])
	}
	for _, name := range slices.Sorted(maps.Keys(m.months)) {
		if its := m.months[name]; len(its.lines) > 0 || its.parts == 0 {
			if err := m.writePart(name); err != nil {
				return err
			}
		}
	}
	return m.archive.Close()
}
