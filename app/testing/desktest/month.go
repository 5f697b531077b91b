package desktest

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"namesake/app/files/export"
	"namesake/app/files/load"
	"namesake/app/onfile"
	"namesake/app/onfile/loads"
	"namesake/matching/record"
)

var monthSeed = flag.Uint64("month-seed", 1, "chooses the files, mistakes and undos of the month of nightly files")

// month plays nightly files against a desk and against the model.
type month struct {
	*Bench
	sender
	banks  []*bank
	folder string
	day    int
}

func aMonthOfFiles(b *Bench) {
	m := &month{Bench: b, sender: sender{rand.New(rand.NewPCG(*monthSeed, 1))}, folder: b.TempDir(), day: 1}
	for people, name := range []string{"Alder_CIF", "BANK03", "cedar"} {
		m.openBank(people, name)
	}
	events := []func(*bank){m.undoLatest, m.deleteRecord, m.undoOlder, m.makeMistake, m.undoOlder}
	for m.day = 2; m.day <= 31; m.day++ {
		k := m.banks[m.IntN(len(m.banks))]
		if m.oneIn(2) {
			m.load(k, m.fullFile(k))
		} else {
			m.load(k, m.delta(k))
		}
		events[m.day%len(events)](k)
		switch m.day {
		case 12:
			m.rename(k)
		case 22:
			m.merge(k)
		}
	}
}

func (b *Bench) operator() context.Context { return b.As("otto", "") }

func (m *month) openBank(people int, name string) {
	const customers = 36
	k := &bank{people: people, source: name, fileName: name, book: book{}, deleted: book{}}
	m.banks = append(m.banks, k)
	file := &nightlyFile{columns: allColumns}
	for range customers {
		file.rows = append(file.rows, m.newCustomer(k))
	}
	m.loadAs(k, file, name, load.Options{})
}

func (m *month) send(file *nightlyFile, name string, options load.Options) (load.Report, error) {
	dated := []string{"%s_202701%02d.csv", "%s-2027-01-%02d.csv", "%s 01%02d2027.CSV"}[m.IntN(3)]
	path := filepath.Join(m.folder, fmt.Sprintf(dated, name, m.day))
	m.OK(os.WriteFile(path, []byte(file.text()), 0o600))
	options.Full = file.full
	return load.Files(m.operator(), m.Desk, []string{path}, options)
}

// load leaves the source to the file's name, or names it for a file that any bank could have sent.
func (m *month) load(k *bank, file *nightlyFile) {
	var options load.Options
	name := m.inAnyCase(k.fileName)
	if m.oneIn(2) {
		name, options.Source = "extract", m.inAnyCase(k.source)
	}
	k.undoable = append(k.undoable, m.loadAs(k, file, name, options))
}

func (m *month) loadAs(k *bank, file *nightlyFile, name string, options load.Options) pastLoad {
	after, counts := k.apply(file)
	trial := options
	trial.DryRun = true
	tried, err := m.send(file, name, trial)
	m.OK(err)
	report, err := m.send(file, name, options)
	m.OK(err)
	line := m.latestLoad()
	m.Is("the history's line", []any{line.ID, line.Source, line.State}, []any{report.LoadID, k.source, loads.Finished})
	m.Is("the counts of the dry run, the load and the history",
		[]loads.Counts{tried.Counts, report.Counts, line.Counts}, []loads.Counts{counts, counts, counts})
	m.Is("refused rows", report.Refused, 0)
	past := pastLoad{id: report.LoadID, source: k.source, before: k.book, after: after}
	k.book = after
	m.compare("a load of\n" + file.text())
	return past
}

func (m *month) latestLoad() loads.Load {
	history, err := m.Other.Loads(m.operator(), loads.Query{Limit: 1})
	m.OK(err)
	return history[0]
}

// compare ends the test unless every record on file is the model's.
func (m *month) compare(step string) {
	var lines bytes.Buffer
	request := export.Request{What: export.Records, Format: export.JSONLines, Reveal: true}
	_, err := m.Other.Export(m.investigator(), request, &lines)
	m.OK(err)
	onFile := map[record.Ref]string{}
	for line := range bytes.Lines(lines.Bytes()) {
		var r record.Record
		m.OK(json.Unmarshal(line, &r))
		onFile[r.Ref()] = cellsOf(&r).line(allColumns)
	}
	for _, k := range m.banks {
		for id, want := range k.book {
			ref := record.Ref{Source: k.source, ID: id}
			m.Is(ref.String(), onFile[ref], want.line(allColumns))
			delete(onFile, ref)
		}
	}
	m.Is("records that should not be on file", onFile, "map[]")
	if m.Failed() {
		m.Fatalf("on day %d of seed %d, after %s", m.day, *monthSeed, step)
	}
}

func (m *month) makeMistake(k *bank) {
	before := m.latestLoad().ID
	var options load.Options
	options.Source = k.source
	another := m.banks[(slices.Index(m.banks, k)+1)%len(m.banks)]
	_, err := m.send(wholeBook(another), "extract", options)
	m.Fails(err, onfile.ErrStrangers)

	_, err = m.send(wholeBook(k), "resent", load.Options{})
	m.Fails(err, onfile.ErrDoubledSource)
	m.Says(err, k.source)

	truncated := wholeBook(k)
	truncated.rows = truncated.rows[:len(k.book)/2]
	_, err = m.send(truncated, k.fileName, load.Options{})
	m.Fails(err, onfile.ErrManyRemovals)
	m.Is("the latest load", m.latestLoad().ID, before)
	m.compare("mistakes")
}

func (m *month) deleteRecord(k *bank) {
	id := m.some(k.book, 1)[0]
	missing, err := m.Desk.Delete(m.operator(), []record.Ref{{Source: m.inAnyCase(k.source), ID: id}})
	m.OK(err)
	m.Is("missing records", len(missing), 0)
	k.deleted[id], k.book = k.book[id], maps.Clone(k.book)
	delete(k.book, id)
	m.compare("deleting " + id)
}

func (b *Bench) undoLoad(id string) error {
	_, err := b.Other.UndoLoad(b.operator(), onfile.UndoRequest{Load: id})
	return err
}

func (m *month) undoLatest(k *bank) { m.undoAt(k, len(k.undoable)-1) }

func (m *month) undoOlder(k *bank) { m.undoAt(k, m.IntN(max(1, len(k.undoable)-1))) }

func (m *month) undoAt(k *bank, place int) {
	past := k.undoable[place]
	undone, isExact := k.without(&past)
	err := m.undoLoad(past.id)
	switch {
	case past.source != k.source:
		m.Fails(err, onfile.ErrCannotUndo)
	case !isExact:
		m.Fails(err, onfile.ErrChangedSince)
	default:
		m.OK(err)
		m.Fails(m.undoLoad(past.id), onfile.ErrCannotUndo)
		k.book, k.undoable = undone, slices.Delete(k.undoable, place, place+1)
	}
	m.compare("undoing " + past.id)
}

// rename takes one renaming back after a deletion under the new name, and lets a second stand.
func (m *month) rename(k *bank) {
	former := k.source
	move := func() string {
		moved, err := m.Desk.MoveSources(m.operator(), onfile.MoveRequest{From: []string{former}, Into: "Summit"})
		m.OK(err)
		k.source = "Summit"
		m.compare("a renaming")
		return moved.ID
	}
	first := move()
	m.deleteRecord(k)
	m.OK(m.undoLoad(first))
	k.source = former
	m.compare("undoing a renaming")
	m.load(k, wholeBook(k))

	second := move()
	m.load(k, wholeBook(k))
	m.Fails(m.undoLoad(second), onfile.ErrChangedSince)
	m.compare("an undo that would leave a bank with two sources")
	m.undoAt(k, 0)
}

// merge doubles a source on purpose, with other details and one more customer, and makes it one again.
func (m *month) merge(k *bank) {
	double := &bank{source: "double", book: book{}}
	m.banks = append(m.banks, double)
	file := m.fullFile(k)
	file.rows = append(file.rows, m.newCustomer(k))
	m.loadAs(double, file, double.source, load.Options{Choices: load.Choices{NewSource: true}})

	own, doubled := k.book, double.book
	merged := maps.Clone(doubled)
	maps.Copy(merged, own)
	maps.DeleteFunc(merged, func(id string, _ cells) bool { return k.deleted[id] != nil })
	move := func() string {
		request := onfile.MoveRequest{From: []string{double.source}, Into: k.source, Merge: true}
		moved, err := m.Desk.MoveSources(m.operator(), request)
		m.OK(err)
		k.book, double.book = merged, nil
		m.compare("a merger")
		return moved.ID
	}
	m.OK(m.undoLoad(move()))
	k.book, double.book = own, doubled
	m.compare("undoing a merger")
	move()
	m.banks = m.banks[:len(m.banks)-1]
}
