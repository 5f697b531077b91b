package stored

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "add new fields to testdata/fields.txt")

var numbered = regexp.MustCompile("^`cbor:\"([0-9]+),keyasint,omitempty\"`$")

// listFields has a line for each field of each exported struct. It reads the source, so that no type is missed.
func listFields(t *testing.T) (lines []string) {
	numbers := map[string]bool{}
	for _, path := range must(filepath.Glob("*.go")) {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		for node := range ast.Preorder(must(parser.ParseFile(token.NewFileSet(), path, nil, 0))) {
			spec, isType := node.(*ast.TypeSpec)
			if !isType || !spec.Name.IsExported() {
				continue
			}
			fields, isStruct := spec.Type.(*ast.StructType)
			for i := 0; isStruct && i < len(fields.Fields.List); i++ {
				field := fields.Fields.List[i]
				if field.Tag == nil || !numbered.MatchString(field.Tag.Value) {
					t.Fatalf("%s.%s needs a number", spec.Name, field.Names)
				}
				number := fmt.Sprintf("%s %2s", spec.Name, numbered.FindStringSubmatch(field.Tag.Value)[1])
				if numbers[number] {
					t.Errorf("%s is used twice", number)
				}
				numbers[number] = true
				lines = append(lines, fmt.Sprint(number, " ", field.Names[0], " ", types.ExprString(field.Type)))
			}
		}
	}
	slices.Sort(lines)
	return lines
}

func TestNoFieldHasChangedItsNumber(t *testing.T) {
	const path = "testdata/fields.txt"
	fields, pinned := listFields(t), strings.Split(strings.TrimSpace(string(must(os.ReadFile(path)))), "\n")
	for _, line := range pinned {
		if !slices.Contains(fields, line) {
			t.Fatalf("%q is gone or has changed, and stores hold it. After a mere renaming, edit %s", line, path)
		}
	}
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(fields, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if len(fields) > len(pinned) {
		t.Error("there are new fields: run this test with -update")
	}
}
