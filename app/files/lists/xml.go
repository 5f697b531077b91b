package lists

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

// xmlFormat is a list that is published as XML.
type xmlFormat struct {
	// name is empty for OFAC's two lists, which have one format.
	name  string
	parts partReaders
}

// partReaders read the elements that hold an entry or describe the edition, by their keys.
type partReaders map[string]func(b *builder, element *node)

// xmlFormats are known by the keys of their root elements.
var xmlFormats = map[string]xmlFormat{
	"sdnlist": {parts: partReaders{
		"sdnentry": readOFACEntry, "publshinformation": readOFACEdition, // OFAC's own spelling
	}},
	"consolidatedlist": {unList, partReaders{"individual": readUNEntry, "entity": readUNEntry}},
	"designations":     {ukList, partReaders{"designation": readUKEntry, "dategenerated": readUKDate}},
	"export":           {euList, partReaders{"sanctionentity": readEUEntry}},
}

// errOtherForm says that a file is whole, but not in a form that is read.
var errOtherForm = errors.New("is not read")

// otherForms name the XML that is not read, by its root, and what to load in its place.
var otherForms = map[string][2]string{
	"sanctions":     {"OFAC's advanced XML", "load SDN.XML or CONSOLIDATED.XML, which list the same parties"},
	"sanctionsdata": {"OFAC's enhanced XML", "load SDN.XML or CONSOLIDATED.XML, which list the same parties"},
	"arrayoffinancialsanctionstarget": {
		"OFSI's ConList.xml", "load the UK Sanctions List, which has replaced it, or ConList.csv",
	},
}

func readXML(ctx context.Context, text io.Reader, fileName string, b *builder) error {
	decoder := xml.NewDecoder(text)
	// The text is UTF-8 by now, whatever it declares.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	root, err := nextElement(decoder)
	if err != nil {
		return fmt.Errorf("this is not whole XML: %w", err)
	}
	key := fold(root.Name.Local)
	format, known := xmlFormats[key]
	switch other, isOther := otherForms[key]; {
	case isOther:
		return fmt.Errorf("%s %w: %s", other[0], errOtherForm, other[1])
	case key == "html":
		return errors.New("this is a web page, as a failed download leaves: download the list again")
	case !known:
		return fmt.Errorf("XML that starts with %.40q %w: load a list as OFAC, the UN, the UK or the EU publishes it",
			root.Name.Local, errOtherForm)
	}
	b.list.Name = format.name
	b.setDate((&element{Attributes: root.Attr}).node().text("dategenerated", "generationdate"), true)
	if err := format.readParts(ctx, decoder, b); err != nil {
		return err
	}
	if b.list.Name == "" {
		b.nameOFAC(fileName)
	}
	return nil
}

func (f xmlFormat) readParts(ctx context.Context, decoder *xml.Decoder, b *builder) error {
	for b.failure == nil && ctx.Err() == nil {
		start, err := nextElement(decoder)
		if errors.Is(err, io.EOF) {
			b.list.Whole = true // The decoder has seen every element closed.
			return nil
		}
		read := f.parts[fold(start.Name.Local)]
		var part element
		if err == nil && read != nil {
			err = decoder.DecodeElement(&part, &start)
		}
		if err != nil {
			return fmt.Errorf("the file is damaged or cut short, so download it again: %w", err)
		}
		if read != nil {
			read(b, part.node())
		}
	}
	return ctx.Err()
}

func nextElement(decoder *xml.Decoder) (xml.StartElement, error) {
	for {
		token, err := decoder.Token()
		if start, isStart := token.(xml.StartElement); isStart || err != nil {
			return start, err
		}
	}
}

// element is any XML element.
type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Children   []element  `xml:",any"`
}

func (e *element) node() *node {
	n := &node{name: e.XMLName.Local, key: fold(e.XMLName.Local), value: strings.TrimSpace(e.Text)}
	for _, attribute := range e.Attributes {
		name := attribute.Name.Local
		n.children = append(n.children, node{name: name, key: fold(name), value: strings.TrimSpace(attribute.Value)})
	}
	for i := range e.Children {
		n.children = append(n.children, *e.Children[i].node())
	}
	return n
}
