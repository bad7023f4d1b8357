using UnityEngine;

namespace Limber.Samples
{
    /// <summary>
    /// Put it on an avatar that has a Motion Matcher, in an empty scene with a light. It lays a speckled floor
    /// and some boxes ahead, and the avatar crosses it by sight alone.
    /// </summary>
    [RequireComponent(typeof(MotionMatcher))]
    public sealed class ObstacleCourse : MonoBehaviour
    {
        void Start()
        {
            Texture2D speckles = Speckles();
            Block(new Vector3(0, -0.5f, 5), new Vector3(20, 1, 20), speckles);
            Block(new Vector3(0.2f, 0.6f, 4), new Vector3(1.5f, 1.2f, 0.6f), speckles);
            Block(new Vector3(-1.5f, 0.6f, 7), new Vector3(1.5f, 1.2f, 0.6f), speckles);

            GetComponent<MotionMatcher>().steering = Steering.Script;
            // Before the chest, so that the avatar does not see itself, and tilted to see the floor.
            Transform head = new GameObject("Eyes").transform;
            head.SetPositionAndRotation(transform.position + transform.rotation * new Vector3(0, 1.5f, 0.25f), transform.rotation * Quaternion.Euler(25, 0, 0));
            head.SetParent(transform, true);
            var eyes = head.gameObject.AddComponent<StereoEyes>();
            eyes.body = transform;
            eyes.goal = new GameObject("Goal").transform;
            eyes.goal.position = transform.position + new Vector3(0, 0, 10);
        }

        void Block(Vector3 center, Vector3 size, Texture texture)
        {
            GameObject block = GameObject.CreatePrimitive(PrimitiveType.Cube);
            block.transform.position = transform.position + center;
            block.transform.localScale = size;
            Material material = block.GetComponent<Renderer>().material;
            material.mainTexture = texture;
            material.mainTextureScale = new Vector2(size.x, size.x) / 10;
        }

        static Texture2D Speckles()
        {
            var texture = new Texture2D(256, 256) { anisoLevel = 8 };
            for (int pixel = 0; pixel < 256 * 256; ++pixel)
            {
                float grey = Random.Range(0.2f, 1f);
                texture.SetPixel(pixel % 256, pixel / 256, new Color(grey, grey, grey));
            }
            texture.Apply();
            return texture;
        }
    }
}
