import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/** Prints NAME=VALUE for each field of a new instance of each class that it is given. */
public class PulsarDefaults {
  public static void main(String[] classes) throws ReflectiveOperationException {
    for (String name : classes) {
      Object stock = Class.forName(name).getConstructor().newInstance();
      for (Field field : stock.getClass().getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          System.out.println(field.getName() + "=" + field.get(stock));
        }
      }
    }
  }
}
