//go:build unix

package local_test

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"namesake/matching/keys"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/local"
	st "namesake/store/storetest"
)

// findAll looks for People(0, n), and counts those that it finds.
func findAll(t *testing.T, s *store.Store, n int) (found int, _ error) {
	search, err := s.Search(t.Context())
	if err != nil {
		return 0, err
	}
	defer func() { st.OK(t, search.Close()) }()
	var wanted []keys.Key
	for _, r := range st.People(0, n) {
		wanted = append(wanted, st.Keys(r)[0])
	}
	postings, err := search.Find(t.Context(), wanted, 10)
	for i := 0; i < len(postings) && err == nil; i++ {
		var records []*record.Record
		records, err = search.Records(t.Context(), postings[i].Handles)
		if len(records) == 1 && records[0] != nil {
			found++
		}
	}
	return found, err
}

func TestDamageIsNeverAShorterAnswer(t *testing.T) {
	const people = 400
	sound := t.TempDir()
	s := open(t, sound)
	st.Put(t, s, st.People(0, people)...)
	st.OK(t, s.Close())
	random := rand.New(rand.NewPCG(1, 1))
	for path, content := range files(t, sound) {
		damages := map[string][]byte{
			"removed": nil, "emptied": {}, "cut short": content[:len(content)/8], "zeroed": make([]byte, len(content)),
		}
		for i := 0; i < 25 && strings.HasSuffix(path, ".zap"); i++ {
			at, changed := random.IntN(len(content)), slices.Clone(content)
			changed[at] ^= 1 << random.IntN(8)
			damages[fmt.Sprint("bit flipped in byte ", at)] = changed
		}
		for name, damaged := range damages {
			t.Run(filepath.Base(path)+" "+name, func(t *testing.T) {
				folder := t.TempDir()
				st.OK(t, os.CopyFS(folder, os.DirFS(sound)))
				st.OK(t, os.Remove(filepath.Join(folder, path)))
				if damaged != nil {
					st.OK(t, os.WriteFile(filepath.Join(folder, path), damaged, 0o600))
				}
				if path != "journal.db" {
					mend(t, open(t, folder), people)
				} else if _, err := local.Open(folder, true); err == nil || !strings.Contains(err.Error(), "restore a backup") {
					t.Fatalf("opening gave %v", err)
				}
			})
		}
	}
}

func mend(t *testing.T, s *store.Store, people int) {
	if found, err := findAll(t, s, people); found != people && !errors.Is(err, store.ErrDamaged) {
		t.Fatalf("found %d of %d, with error %v", found, people, err)
	}
	st.Equal(t, "verify passes", st.Must(s.Verify(t.Context(), true))(t).Sound(), false)
	st.Put(t, s, st.People(0, people)...)
	st.Equal(t, "found after repairing and loading again", st.Must(findAll(t, s, people))(t), people)
	st.Equal(t, "verify", st.Must(s.Verify(t.Context(), false))(t), store.Report{Records: people})
}

const batchSize = 200

// TestWriter is the process that the tests below start. It writes one batch after another, and prints the
// number of each once it is acknowledged.
func TestWriter(t *testing.T) {
	folder := os.Getenv("WRITER_FOLDER")
	if folder == "" {
		return
	}
	if limit, _ := strconv.ParseUint(os.Getenv("WRITER_FILE_LIMIT"), 10, 64); limit > 0 {
		st.OK(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: limit, Max: limit}))
	}
	s := open(t, folder)
	if os.Getenv("WRITER_FILE_LIMIT") == "0" {
		go keepPurging(t, s)
	}
	for batch := st.Must(strconv.Atoi(os.Getenv("WRITER_BATCH")))(t); ; batch++ {
		write := store.Write{Entries: []store.LogEntry{st.Inquiry(s, strconv.Itoa(batch))}}
		for i := range 3 * batchSize {
			write.Notes = append(write.Notes, st.Note(fmt.Sprint(batch, " ", i), strconv.Itoa(batch)))
		}
		st.Put(t, s, st.People(batch*batchSize, (batch+1)*batchSize)...)
		st.Must(s.Commit(t.Context(), write))(t)
		fmt.Println(batch + 1)
	}
}

// keepPurging replaces a record and removes a value, over and over, so that every file has to be written anew.
func keepPurging(t *testing.T, s *store.Store) {
	for round := 0; ; round++ {
		_, err := s.Put(t.Context(), []record.Record{st.Person(-1, 900_000+round)}, false)
		_, removing := s.Swap(t.Context(), "case/1", store.AnyVersion, nil)
		if err := errors.Join(err, removing, s.Sweep(t.Context(), time.Now()), s.Purge(t.Context())); err != nil {
			fmt.Println(err)
		}
	}
}

func startWriter(t *testing.T, folder string, batch, fileLimit int) (*exec.Cmd, *bufio.Scanner) {
	writer := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestWriter$")
	writer.Env = append(os.Environ(),
		"WRITER_FOLDER="+folder, fmt.Sprint("WRITER_BATCH=", batch), fmt.Sprint("WRITER_FILE_LIMIT=", fileLimit))
	lines := bufio.NewScanner(st.Must(writer.StdoutPipe())(t))
	st.OK(t, writer.Start())
	return writer, lines
}

// finish returns the last batch that a writer acknowledged, and whatever else it said.
func finish(writer *exec.Cmd, lines *bufio.Scanner, batch int) (int, string) {
	var said strings.Builder
	for lines.Scan() {
		if number, err := strconv.Atoi(lines.Text()); err == nil {
			batch = number
		} else {
			said.WriteString(lines.Text())
		}
	}
	_ = writer.Wait() // it never ends well
	return batch, said.String()
}

func checkAcknowledged(t *testing.T, folder string, batches int) {
	s := open(t, folder)
	st.Equal(t, "sound", st.Must(s.Verify(t.Context(), false))(t).Sound(), true)
	st.Equal(t, "records", st.Must(findAll(t, s, batches*batchSize))(t), batches*batchSize)
	for batch := max(0, batches-5); batch < batches; batch++ {
		st.Equal(t, "entry", st.Must(s.Entry(t.Context(), store.Inquiries, s.IDOf(strconv.Itoa(batch))))(t) != nil, true)
		st.Equal(t, "notes", len(st.NotesUnder(t, s, strconv.Itoa(batch))), 3*batchSize)
	}
	st.OK(t, s.Close())
}

var kills = flag.Int("kills", 15, "how many times to kill a writer")

func TestAKilledWriterLosesNothingAcknowledged(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var folder, said string
	var batches int
	for kill := range *kills {
		if kill%5 == 0 {
			folder, batches = t.TempDir(), 0
		}
		writer, lines := startWriter(t, folder, batches, 0)
		time.Sleep(time.Duration(random.IntN(30_000*(1+kill%5))) * time.Microsecond)
		st.OK(t, writer.Process.Kill())
		batches, said = finish(writer, lines, batches)
		st.Equal(t, "the writer's complaints", said, "")
		checkAcknowledged(t, folder, batches)
	}
}

// A limit on the size of files fails a write part way, as a full disk does.
func TestAFullDiskIsAnErrorAndLosesNothing(t *testing.T) {
	for _, limit := range []int{20_000, 100_000, 600_000} {
		folder := t.TempDir()
		writer, lines := startWriter(t, folder, 0, limit)
		batches, said := finish(writer, lines, 0)
		if !strings.Contains(said, syscall.EFBIG.Error()) || strings.Contains(said, "damaged") {
			t.Errorf("with %d bytes a file, the writer said %q", limit, said)
		}
		checkAcknowledged(t, folder, batches)
	}
}
