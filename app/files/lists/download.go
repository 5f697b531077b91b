package lists

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"namesake/app/files/download"
	"namesake/app/files/intake"
)

const (
	// DownloadTime is how long all the files of a list may take to arrive.
	DownloadTime   = 15 * time.Minute
	longestSilence = time.Minute
)

// Download is Read for the list at an address. One of OFAC's CSV files stands for all of those beside it.
func Download(ctx context.Context, address download.Address, options intake.Options) (Found, error) {
	folder, err := os.MkdirTemp("", "namesake-list-")
	if err != nil {
		return Found{}, err
	}
	defer func() { _ = os.RemoveAll(folder) }() // The list has been read, whatever becomes of its files.
	d := downloader{folder: folder}
	path, err := d.fetchList(ctx, address)
	if err != nil {
		return Found{}, err
	}
	found, err := Read(ctx, path, options)
	// A reader names the folder, which means nothing to the user, and quotes what the server sent.
	withoutFolder := strings.NewReplacer(folder+string(filepath.Separator), "", folder+": ", "")
	switch {
	case ctx.Err() != nil:
		return Found{}, ctx.Err()
	case err != nil:
		return Found{}, fmt.Errorf("%s: %s", address, address.Conceal(withoutFolder.Replace(err.Error())))
	}
	if len(d.missing) > 0 {
		found.Notice = "The server has no " + listSome(d.missing) + ", so the list was read without."
	}
	return found, nil
}

// downloader saves a list's files in a folder, under the names that the readers go by.
type downloader struct {
	folder string
	// missing names the files that the server lacks, and that a list can do without.
	missing []string
}

// fetchList returns the path of the file that the address names.
func (d *downloader) fetchList(ctx context.Context, address download.Address) (string, error) {
	tooSlow := fmt.Errorf("the download took longer than %g minutes", DownloadTime.Minutes())
	ctx, cancel := context.WithTimeoutCause(ctx, DownloadTime, tooSlow)
	defer cancel()
	path, named, err := d.fetch(ctx, address)
	if err != nil {
		return "", err
	}
	for role, name := range ofacSet(named.FileName()) {
		if strings.EqualFold(name, named.FileName()) {
			continue
		}
		_, _, err := d.fetch(ctx, named.Beside(name))
		switch {
		case errors.Is(err, download.ErrNotFound) && (role == addressFile || role == commentFile):
			d.missing = append(d.missing, name)
		case err != nil:
			return "", err
		}
	}
	return path, nil
}

// fetch saves one file. It is named by its address, or if that has no name, by the one that it redirects to.
func (d *downloader) fetch(
	ctx context.Context, address download.Address,
) (path string, named download.Address, _ error) {
	file, err := os.Create(filepath.Join(d.folder, ".partial"))
	if err != nil {
		return "", named, err
	}
	limits := download.Limits{Bytes: maxFileBytes, Silence: longestSilence}
	if ofacSet(address.FileName()) != nil {
		limits.Bytes = maxOFACFileBytes
	}
	named, err = address.Get(ctx, file, limits)
	head, readErr := io.ReadAll(io.NewSectionReader(file, 0, headBytes))
	if err := errors.Join(err, readErr, file.Close()); err != nil {
		return "", named, err
	}
	if address.FileName() != "" {
		named = address
	}
	if isWebPage(head) {
		return "", named, fmt.Errorf("%s: the server sent a web page in place of the list", address)
	}
	path = filepath.Join(d.folder, nameByContent(named.FileName(), head))
	return path, named, os.Rename(file.Name(), path)
}

// ofacSet returns the names of all of a list's CSV files by their roles, if a name is one of them, in its case.
func ofacSet(name string) []string {
	for _, set := range [][]string{sdnFiles, nonSDNFiles} {
		switch {
		case !slices.Contains(set, strings.ToLower(name)):
		case name == strings.ToUpper(name):
			return strings.Fields(strings.ToUpper(strings.Join(set, " ")))
		default:
			return set
		}
	}
	return nil
}

func isWebPage(head []byte) bool {
	start := bytes.ToLower(bytes.TrimLeft(head, "\ufeff \t\r\n"))
	return bytes.HasPrefix(start, []byte("<!doctype html")) || bytes.HasPrefix(start, []byte("<html"))
}

// nameByContent mends a name for the readers, since an address may have none, and a server may unzip a file.
func nameByContent(name string, head []byte) string {
	const unnamed = "download"
	if strings.EqualFold(filepath.Ext(name), ".gz") {
		name = name[:len(name)-len(".gz")]
	}
	switch {
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		return cmp.Or(name, unnamed) + ".gz"
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return cmp.Or(name, unnamed+".xlsx")
	}
	return cmp.Or(name, unnamed)
}
