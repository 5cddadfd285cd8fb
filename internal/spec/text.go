package spec

import (
	"bufio"
	"bytes"
	"io"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decodeText reads a text file as any editor saves one: UTF-8 or UTF-16, with
// or without a byte-order mark. Bytes that are neither become U+FFFD.
func decodeText(r io.Reader) io.Reader {
	buffered := bufio.NewReaderSize(r, 64<<10)
	encoding := textunicode.UTF8
	// A failure to read shows again on the next read.
	switch start, _ := buffered.Peek(2); {
	case len(start) < 2:
	case start[0] != 0 && start[1] == 0:
		encoding = textunicode.UTF16(textunicode.LittleEndian, textunicode.IgnoreBOM)
	case start[0] == 0 && start[1] != 0:
		encoding = textunicode.UTF16(textunicode.BigEndian, textunicode.IgnoreBOM)
	}
	return transform.NewReader(buffered, textunicode.BOMOverride(encoding.NewDecoder()))
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// readText returns a file's text in UTF-8 with plain line ends. It reads at
// most a byte past the limit.
func readText(r io.Reader, name string, limit int) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return "", cannotRead(name, err)
	}
	if len(data) > limit {
		return "", Errorf("%s is larger than the limit of %s", displayName(name), byteSize(float64(limit)))
	}
	if data, err = io.ReadAll(decodeText(bytes.NewReader(data))); err != nil {
		return "", cannotRead(name, err)
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", notText(name)
	}
	return lineEnds.Replace(string(data)), nil
}

func notText(name string) error {
	return Errorf("%s is not a text file: save it as plain text", displayName(name))
}

// isPadding reports whether a character takes no part in a line's meaning:
// a space of any kind, or something invisible that came with a paste.
func isPadding(r rune) bool {
	const endOfFileMark = 0x1a
	return unicode.IsSpace(r) || r == endOfFileMark || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r)
}

func isComment(line string) bool {
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//")
}
