package pack_test

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

var update = flag.Bool("update", false, "add new fields to testdata/fields.txt")

func listFields(into *[]string, kind reflect.Type) {
	switch {
	case kind.Kind() == reflect.Slice || kind.Kind() == reflect.Pointer:
		listFields(into, kind.Elem())
	case kind.Kind() == reflect.Struct && kind != reflect.TypeFor[time.Time]():
		for field := range kind.Fields() {
			*into = append(*into, fmt.Sprintf("%s %02d %s %s", kind, field.Index[0], field.Name, field.Type.Kind()))
			listFields(into, field.Type)
		}
	}
}

// Logs are read for years, and know a field only by its place.
func TestNoStoredFieldHasMoved(t *testing.T) {
	const path = "testdata/fields.txt"
	var fields []string
	for _, kind := range stored {
		listFields(&fields, reflect.TypeOf(kind))
	}
	slices.Sort(fields)
	fields = slices.Compact(fields)
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(fields, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	pinned, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(pinned)) {
		if line = strings.TrimSpace(line); !slices.Contains(fields, line) {
			t.Errorf("%s is gone or has moved. New fields go at the end; after a mere renaming, run with -update", line)
		}
	}
}
