package local_test

import (
	"encoding/binary"
	"errors"
	"flag"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"namesake/matching/keys"
	"namesake/store"
	"namesake/store/local"
	st "namesake/store/storetest"
)

var benchItems = flag.Int("items", 1_000_000, "how many items BenchmarkIndex loads")

// numbered returns an item the size of a usual record, with 18 terms of its own.
func numbered(number int, edition byte) store.Item {
	random := rand.NewPCG(uint64(number), 0)
	item := store.Item{Sealed: make([]byte, 170), Terms: make([]store.Term, 18)}
	binary.BigEndian.PutUint64(item.Key[:], random.Uint64())
	item.Sealed[0] = edition
	for i := range item.Terms {
		item.Terms[i] = store.Term(random.Uint64() >> (64 - store.TermBits))
	}
	return item
}

// BenchmarkIndex measures the back end alone, without normalising or sealing.
func BenchmarkIndex(b *testing.B) {
	folder := b.TempDir()
	write := func(total, batch int, item func(i int) store.Item) {
		began, backend := time.Now(), st.Must(local.Open(folder, true))(b)
		items := make([]store.Item, batch)
		for done := 0; done < total; done += batch {
			for i := range items {
				items[i] = item(done + i)
			}
			st.Must(backend.Put(b.Context(), store.Latest(items), false))(b)
		}
		st.OK(b, backend.Close())
		b.Logf("wrote %.0f items/s; %d MB", float64(total)/time.Since(began).Seconds(), st.Must(backend.DiskBytes())(b)>>20)
	}
	write(*benchItems, 50_000, func(i int) store.Item { return numbered(i, 0) })
	b.Run("after a load", func(b *testing.B) { lookUp(b, folder) })
	write(10_000, 100, func(i int) store.Item { return numbered(i*97%*benchItems, 1) })
	b.Run("after scattered updates", func(b *testing.B) { lookUp(b, folder) })
}

// lookUp finds 30 terms, a third of which are there, and reads the 10 items.
func lookUp(b *testing.B, folder string) {
	began, backend := time.Now(), st.Must(local.Open(folder, false))(b)
	opening := time.Since(began)
	defer func() { st.OK(b, backend.Close()) }()
	var took []time.Duration
	terms, handles := make([]store.Term, 30), make([]store.Handle, 10)
	for b.Loop() {
		for i := range 10 {
			present := numbered(rand.IntN(*benchItems), 0).Terms[0]
			terms[i], terms[10+i], terms[20+i] = present, present/2, present/3
		}
		began = time.Now()
		view, err := backend.View(b.Context(), store.Records)
		if err != nil {
			b.Fatal(err)
		}
		postings, findErr := view.Find(b.Context(), terms, 200)
		for i := range handles {
			handles[i] = postings[i].Handles[0]
		}
		_, readErr := view.Items(b.Context(), handles)
		err = errors.Join(findErr, readErr, view.Close())
		took = append(took, time.Since(began))
		st.OK(b, err)
	}
	slices.Sort(took)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(opening.Microseconds()), "µs-to-open")
	b.ReportMetric(float64(took[len(took)/2].Microseconds()), "µs-median")
	b.ReportMetric(float64(took[len(took)*99/100].Microseconds()), "µs-p99")
}

// BenchmarkInquiries has 64 callers each look for notes, then commit an entry and a note, as a check does.
func BenchmarkInquiries(b *testing.B) {
	s, body := open(b, b.TempDir()), make([]byte, 1500)
	b.SetParallelism(64 / runtime.GOMAXPROCS(0))
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			id := store.NewID()
			note := store.Note{Topic: "application", Name: id.String(), Body: body[:150], Expires: time.Now().Add(time.Hour)}
			for kind := range keys.Kind(10) {
				note.Keys = append(note.Keys, keys.Key{Kind: kind, A: note.Name})
			}
			_, _, findErr := s.FindNotes(b.Context(), store.NoteQuery{Topic: note.Topic, Keys: note.Keys, Limit: 50})
			entry := store.LogEntry{Log: store.Inquiries, ID: id, Body: body}
			_, err := s.Commit(b.Context(), store.Write{Entries: []store.LogEntry{entry}, Notes: []store.Note{note}})
			if err := errors.Join(findErr, err); err != nil {
				b.Error(err)
			}
		}
	})
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "inquiries/s")
}
