package wiremark;

import plain.Root;

/** What a codec file's class {@code Adapter} implements. Set-up belongs in its constructor. */
public interface Codec {
  byte[] encode(Root value) throws Exception;

  Root decode(byte[] data) throws Exception;
}
