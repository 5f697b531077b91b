package load

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"testing"

	"namesake/app"
	"namesake/app/onfile"
	"namesake/matching/record"
)

// storeFunc is an empty store that hands each batch to a function.
type storeFunc struct {
	Store
	put func([]onfile.Row) error
}

func putting(put func([]onfile.Row) error) Store { return storeFunc{app.OpenMemory(), put} }

func (f storeFunc) PutRows(_ context.Context, request onfile.PutRequest) (onfile.PutResult, error) {
	return onfile.PutResult{}, f.put(request.Records)
}

func untouched(t *testing.T) Store {
	return putting(func([]onfile.Row) error {
		t.Error("a record was stored")
		return nil
	})
}

// inFolder writes files, as pairs of a name and its text, into a new working folder.
func inFolder(t *testing.T, files ...string) {
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		if err := os.WriteFile(files[i], []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func manyRows(n int) string {
	var text strings.Builder
	text.WriteString("record_id,name\n")
	for i := range n {
		fmt.Fprintf(&text, "%d,Ada Quill\n", i)
	}
	return text.String()
}

func TestEveryRecordIsStoredAndTheLaterOfTwoStands(t *testing.T) {
	const rows = 2 * batchRows
	inFolder(t, "a.csv", manyRows(rows)+fmt.Sprintf("%d,Later\n", rows-1), "b.csv", manyRows(rows))
	var mu sync.Mutex
	stored := map[record.Ref]string{}
	store := putting(func(records []onfile.Row) error {
		// Were the short batch allowed to overlap the long one before it, it would overtake.
		for i := range records {
			mu.Lock()
			stored[records[i].Ref()] = records[i].Title()
			mu.Unlock()
		}
		return nil
	})
	var last Progress
	report, err := Files(t.Context(), store, []string{"a.csv", "b.csv"}, Options{OnProgress: func(p Progress) {
		if p.Fraction < last.Fraction || p.Loaded < last.Loaded {
			t.Errorf("%+v follows %+v", p, last)
		}
		last = p
	}})
	want := RowCounts{Loaded: 2*rows + 1, Duplicates: 1}
	if err != nil || report.RowCounts != want || last.Fraction != 1 || len(stored) != 2*rows {
		t.Errorf("got %+v, %+v, %v, with %d stored", report, last, err, len(stored))
	}
	if got := stored[record.Ref{Source: "a", ID: strconv.Itoa(rows - 1)}]; got != "Later" {
		t.Errorf("the record that stands is %q", got)
	}
}

func TestADryRunReportsEveryKindOfNotice(t *testing.T) {
	inFolder(t, "a.csv", "record_id,name,dob,Colour\n1,Al Bo,soon,red\n=2,Cy Do\n1,Al Bo,,\n")
	options := Options{Choices: Choices{DryRun: true}, Rejects: "rejects.csv"}
	report, err := Files(t.Context(), untouched(t), []string{"a.csv"}, options)
	var got []string
	for _, notice := range report.Notices {
		got = append(got, fmt.Sprint(notice.Kind, " ", notice.Line))
	}
	if err != nil || !reflect.DeepEqual(got, []string{"problem 2", "refused 3", "duplicate 4"}) ||
		report.RowCounts != (RowCounts{2, 1, 1, 1, 0}) || report.Files[0].Unrecognised[0].Heading != "Colour" {
		t.Errorf("got %+v, %v", report, err)
	}
	text, err := os.ReadFile("rejects.csv")
	wantRejects := "file,line,cause,row\na.csv,3,the row has 2 cells and the header has 4,\"'=2,Cy Do\"\n"
	if err != nil || string(text) != wantRejects {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestAFailedLoadNeverReachesTheStore(t *testing.T) {
	inFolder(t, "good.csv", manyRows(3), "odd.csv", "colour\nred\n", "bad.csv", "name,dob\nAl\n")
	mistyped := Options{}
	mistyped.Map = map[string]string{"Holder": "name"}
	for want, c := range map[string]struct {
		paths   []string
		options Options
	}{
		"no identity column": {paths: []string{"good.csv", "odd.csv"}},
		"missing.csv":        {paths: []string{"good.csv", "missing.csv"}},
		"every row":          {paths: []string{"bad.csv"}},
		"would overwrite":    {[]string{"good.csv"}, Options{Rejects: filepath.Join(".", "good.csv")}},
		"no column":          {[]string{"good.csv"}, mistyped},
	} {
		_, err := Files(t.Context(), untouched(t), c.paths, c.options)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAStoppedLoadCountsWhatWasStored(t *testing.T) {
	inFolder(t, "a.csv", manyRows(4*batchRows))
	errFull := errors.New("disk full")
	for _, want := range []error{errFull, context.Canceled} {
		ctx, cancel := context.WithCancel(t.Context())
		report, err := Files(ctx, putting(func(records []onfile.Row) error {
			if records[0].ID == "0" {
				return nil
			}
			if errors.Is(want, context.Canceled) {
				<-ctx.Done()
			}
			return want
		}), []string{"a.csv"}, Options{OnProgress: func(Progress) {
			if errors.Is(want, context.Canceled) {
				cancel()
			}
		}})
		cancel()
		if !errors.Is(err, want) || report.Loaded != batchRows {
			t.Errorf("got %d loaded and %v, want one batch and %v", report.Loaded, err, want)
		}
	}
}

func TestAFullIDSetStillKnowsItsOwn(t *testing.T) {
	set := idSet{slotLimit: 64}
	for _, again := range []bool{false, true} {
		for i := range 100 {
			want := fresh
			if again && i < 48 {
				want = repeated
			} else if i == 47 {
				want = lastToFit
			}
			if got := set.add(record.Ref{Source: "B", ID: strconv.Itoa(i)}); got != want {
				t.Fatalf("ID %d: got %d, want %d", i, got, want)
			}
		}
	}
}

func TestWideRowsComeInSmallBatches(t *testing.T) {
	const rows, columns = 6000, 200
	var text strings.Builder
	text.WriteString("name")
	for i := range columns {
		fmt.Fprintf(&text, ",extra_column_%d", i)
	}
	text.WriteString(strings.Repeat("\nAda Quill"+strings.Repeat(",x", columns), rows))
	inFolder(t, "wide.csv", text.String())
	store := putting(func(records []onfile.Row) error {
		const leastPerColumn = 32 + len("extra_column_0")
		if len(records)*columns*leastPerColumn > batchBytes {
			t.Errorf("a batch has %d records", len(records))
		}
		return nil
	})
	report, err := Files(t.Context(), store, []string{"wide.csv"}, Options{})
	if err != nil || report.Loaded != rows {
		t.Errorf("loaded %d: %v", report.Loaded, err)
	}
}
