say Blob.new(0) eq Blob.new(0), Buf.new(1) ne Blob.new(2), Buf.new(1) lt Buf.new(2);
