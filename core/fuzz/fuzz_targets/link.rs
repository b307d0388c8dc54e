//! The link decoder. No mutation of a link passes its checksum, so each input is also tried as a
//! link's content.

#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use clonescope::link::View;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let packed = URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 0));
    for fragment in [&*String::from_utf8_lossy(bytes), &format!("#v1/{packed}")] {
        if let Ok(view) = View::from_fragment(fragment) {
            assert_eq!(View::from_fragment(&view.to_fragment().unwrap()).unwrap(), view);
        }
    }
});
